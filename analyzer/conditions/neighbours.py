"""How the clause next door changes a clause's meaning, as "4 trumps" does that of "without the ace"."""

import re

from analyzer.conditions import quantities, refusals
from analyzer.conditions.amounts import compared
from analyzer.conditions.choices import Choices
from analyzer.conditions.clauses import Clause, ClauseKind, Extent, ShareOfScope, nothing_else_in_suit
from analyzer.conditions.condition import Condition, Part, part_of, parts_of, with_terms
from analyzer.conditions.quantities import ANY_SUIT, TRUMP_SUIT, UNSTATED_SUIT, Form, Quantity, Term, cards_of
from analyzer.conditions.refusals import RefusedReading, refusal
from analyzer.conditions.sentences import Piece, Role
from analyzer.conditions.things import ORS
from analyzer.conditions.vocabulary import RANK_OR_COUNT, SUIT_AND_DIGIT, WORDS, Join
from analyzer.game.cards import SUITS
from analyzer.game.notation.spelling import LOWEST_FACE, in_katakana

OF_HOLDER = {quantities.BID: quantities.HOLDER_BID, quantities.SEAT: quantities.HOLDER_SEAT}


def quantities_of(meaning: Condition | ShareOfScope) -> list[Quantity]:
    return (
        [meaning.quantity]
        if isinstance(meaning, ShareOfScope)
        else [part.term.quantity for part in parts_of(meaning)]
    )


def _named_suit(clause: Clause) -> int | None:
    """Return the one suit that a clause is about, if there is one."""
    suits = {
        TRUMP_SUIT if quantity.is_of_trumps or quantity is quantities.TRUMP else quantity.suit
        for quantity in quantities_of(clause.meanings[0])
    }
    suit = suits.pop()
    return suit if not suits and (suit < SUITS or suit == TRUMP_SUIT) else None


def _in_suit(meaning: Condition | ShareOfScope, suit: int, instead_of: int) -> Condition:
    if isinstance(meaning, ShareOfScope):
        quantity = cards_of(meaning.quantity.ranks, suit)
        if meaning.extent is not Extent.EVERY_ONE and (others := nothing_else_in_suit(quantity)):
            return others[0]
        return part_of(Term(quantity), {max(quantity.values)})

    def moved(term: Term) -> Term:
        quantity = term.quantity
        return (
            Term(cards_of(quantity.ranks, suit)) if quantity.among and quantity.suit == instead_of else term
        )

    return with_terms(meaning, moved)


class Neighbours:
    """The pieces of one condition. A `place` is the index of a clause among them."""

    def __init__(self, text: str, pieces: list[Piece], choices: Choices) -> None:
        self.text, self.pieces, self.choose = text, pieces, choices.choose
        self.clauses = [place for place, piece in enumerate(pieces) if piece.role is Role.CLAUSE]

    def lead_in(self, place: int) -> list[Piece]:
        """Return the pieces between a clause and the one before it."""
        earlier = [other for other in self.clauses if other < place]
        return self.pieces[earlier[-1] + 1 if earlier else 0 : place]

    def join_before(self, place: int) -> Join | None:
        return next((piece.value for piece in self.lead_in(place) if piece.role is Role.JOIN), None)

    def own_words(self, place: int) -> list[Piece]:
        """Return the pieces that lead straight into a clause, with no joining word or bracket between."""
        words = self.lead_in(place)
        breaks = [at for at, piece in enumerate(words) if piece.role in (Role.JOIN, Role.OPEN)]
        return words[breaks[-1] + 1 if breaks else 0 :]

    def linked(self, place: int, meaning: Condition | ShareOfScope) -> Condition | ShareOfScope:
        """Return a clause's meaning in the light of the clauses on each side of it."""
        counted = quantities_of(meaning)
        self._check_words(place, counted)
        if any(quantity.suit == UNSTATED_SUIT for quantity in counted):
            return self._in_unstated_suit(place, meaning)
        for other, join in self._ties(place):
            if all(quantity.among and quantity.ranks and quantity.suit == ANY_SUIT for quantity in counted):
                linked = self._ranks_beside(other, place, meaning, join)
            else:
                linked = self._of_holder(other, meaning, join)
            if linked:
                return linked
        if isinstance(meaning, ShareOfScope):
            return meaning
        return self._compared_too(place, self._card_or_count(place, meaning))

    def _typed(self, place: int) -> str:
        return self.text[self.pieces[place].start : self.pieces[place].end].strip()

    def _check_words(self, place: int, counted: list[Quantity]) -> None:
        """Refuse a clause that may mean something which no condition can say."""
        piece, typed = self.pieces[place], self._typed(place)
        if all(each.among and not each.ranks for each in counted) and RANK_OR_COUNT.search(
            in_katakana(typed)
        ):
            raise refusal(refusals.RANK_OR_COUNT, self.text, piece.start, piece.end, RefusedReading)
        if self.text[: piece.start].endswith("も") and re.search("も[な無]", typed):
            # In "切り札4枚もボイドもない", the denial covers the earlier clause too.
            raise refusal(refusals.OUT_OF_PLACE, self.text, piece.start - 1, piece.end, RefusedReading)
        for other, join in self._ties(place):
            is_holder = re.search("(?i)(?:against|defend).*(?:declarer|revealer|holder)$", self._typed(other))
            if is_holder and join is Join.WITH and counted[0].is_of_cards:
                raise refusal(refusals.WHOSE_CARDS, self.text, piece.start, piece.end)

    def _ties(self, place: int) -> list[tuple[int, Join]]:
        """Return the clauses that this one may be about, the likelier first, and what joins it to each."""
        order, ties = self.clauses.index(place), []
        if (
            order + 1 < len(self.clauses)
            and self.join_before(after := self.clauses[order + 1]) is Join.MODIFIER
        ):
            ties.append((after, Join.MODIFIER))  # Japanese puts a description before its noun
        if order and (join := self.join_before(place)):
            is_aside = join is Join.GAP and any(each.role is Role.OPEN for each in self.lead_in(place))
            includes = ClauseKind.INCLUDES in self.pieces[place].value.kind and join not in (*ORS, Join.AND)
            ties.append((self.clauses[order - 1], Join.MODIFIER if is_aside or includes else join))
        return ties

    def _in_unstated_suit(self, place: int, meaning: Condition | ShareOfScope) -> Condition:
        suits = (self._suit_for(other) for other, _ in self._ties(place))
        suit = next((suit for suit in suits if suit is not None), None)
        if suit is None or isinstance(meaning, ShareOfScope):
            raise refusal(refusals.WHICH_SUIT, self.text, self.pieces[place].start, self.pieces[place].end)
        return _in_suit(meaning, suit, UNSTATED_SUIT)

    def _suit_for(self, place: int) -> int | None:
        """Return the suit that "the ace" takes from a neighbour, which may have taken it from its own."""
        clause, order = self.pieces[place].value, self.clauses.index(place)
        if order and all(quantity.suit == UNSTATED_SUIT for quantity in quantities_of(clause.meanings[0])):
            return self._suit_for(self.clauses[order - 1])
        return _named_suit(clause)

    def _ranks_beside(
        self, other: int, place: int, meaning: Condition | ShareOfScope, join: Join
    ) -> Condition | ShareOfScope | None:
        """Settle ranks of no stated suit, such as "2 high cards". Return None if the neighbour has no say."""
        clause, neighbour = self.pieces[place].value, self.pieces[other].value
        theirs, suit = quantities_of(neighbour.meanings[0]), _named_suit(neighbour)
        is_tied = join in (Join.MODIFIER, Join.INCLUDING)
        if not is_tied and (clause.scope or any(each.role is Role.SCOPE for each in self.lead_in(place))):
            return None
        ranks = quantities_of(meaning)[0].ranks
        is_other_card = all(quantity.form is Form.HELD and quantity.ranks != ranks for quantity in theirs)
        is_contrast = is_other_card and self._is_contrast(place, join)
        if suit is not None and (is_contrast or self._may_share_suit(clause, neighbour, meaning, join)):
            in_suit = _in_suit(meaning, suit, ANY_SUIT)
            if join is Join.INCLUDING:
                return in_suit
            return (
                self.choose(in_suit, meaning) if all(part.values for part in parts_of(in_suit)) else meaning
            )
        is_short = any(quantity.length for quantity in theirs)
        is_ranks = join is Join.MODIFIER and any(quantity.ranks for quantity in theirs)
        if is_ranks or (is_short and (is_tied or (join is Join.WITH and ClauseKind.PRESENCE in clause.kind))):
            first, last = sorted((other, place))
            raise refusal(refusals.SAME_CARDS, self.text, self.pieces[first].start, self.pieces[last].end)
        return None

    def _is_contrast(self, place: int, join: Join) -> bool:
        """Return whether a rank is set against the card before it: "♠K but no ace", "♠KがあってAがない"."""
        piece = self.pieces[place]
        if ClauseKind.LONE_RANK not in piece.value.kind or join in (Join.AND, Join.TO, Join.MODIFIER, *ORS):
            return False
        goes_on = join is Join.LOOSE_AND or re.search("(?:って|があり|なくて?)、?$", self.text[: piece.start])
        return bool(goes_on) or ClauseKind.SINGULAR in piece.value.kind

    @staticmethod
    def _may_share_suit(
        clause: Clause, neighbour: Clause, meaning: Condition | ShareOfScope, join: Join
    ) -> bool:
        theirs = quantities_of(neighbour.meanings[0])
        if all(quantity.form is Form.HELD for quantity in theirs):  # "♠A and king"
            return ClauseKind.BARE_RANK | ClauseKind.SINGULAR in clause.kind and join in (
                Join.AND,
                Join.OR,
                Join.TO,
                Join.KA,
            )
        if not all(quantity.among and not quantity.ranks for quantity in theirs) or join in (
            Join.AND,
            Join.TO,
            *ORS,
        ):
            return False
        # After a suit's length: "including an ace", "with 2 high cards", "no ace" and "all low".
        is_class = any(len(quantity.ranks) > 1 for quantity in quantities_of(meaning))
        is_described = (
            (join is Join.WITH and is_class)
            or ClauseKind.SINGULAR in clause.kind
            or isinstance(meaning, ShareOfScope)
        )
        return is_described or join in (Join.MODIFIER, Join.INCLUDING)

    def _of_holder(self, other: int, meaning: Condition | ShareOfScope, join: Join) -> Condition | None:
        """In "against a declare with bid 0", the bid may be the holder's or this seat's."""
        is_tied = join in (Join.WITH, Join.GAP, Join.MODIFIER)
        is_defending = quantities_of(self.pieces[other].value.meanings[0]) == [quantities.AGAINST]
        if not (
            is_tied and is_defending and isinstance(meaning, Part) and meaning.term.quantity in OF_HOLDER
        ):
            return None
        return self.choose(Part(Term(OF_HOLDER[meaning.term.quantity]), meaning.values), meaning)

    def _compared_too(self, place: int, condition: Condition) -> Condition:
        """In "at least 4 spades and 4 hearts", the comparison may cover both."""
        is_next = [piece.value for piece in self.lead_in(place)] in ([Join.AND], [Join.OR])
        if not (is_next and isinstance(condition, Part) and len(condition.values) == 1):
            return condition
        before = self.clauses[self.clauses.index(place) - 1]
        ours, theirs = condition.term.quantity, quantities_of(self.pieces[before].value.meanings[0])[0]
        is_alike = ours.among and theirs.among and bool(ours.ranks) == bool(theirs.ranks)
        if not (is_alike and WORDS["NUMBER"][0].pattern.match(self._typed(place))):
            return condition
        for pattern, comparison in WORDS["BEFORE"]:
            if (found := pattern.match(self._typed(before))) and found[0][0].isalpha():
                amount = compared(comparison(found[0]), *condition.values)
                return self.choose(part_of(condition.term, amount), condition)
        return condition

    def _card_or_count(self, place: int, condition: Condition) -> Condition:
        """Beside "♥3", which can only be three hearts, "♠6" may be six spades."""

        def digit(other: int) -> int | None:
            found = SUIT_AND_DIGIT.fullmatch(self._typed(other))
            return int(re.sub(r"\D", "", found[0])) if found else None

        if not (
            isinstance(condition, Part)
            and condition.term.quantity.form is Form.HELD
            and (count := digit(place))
        ):
            return condition
        if all(number is None or number >= LOWEST_FACE for number in map(digit, self.clauses)):
            return condition
        return self.choose(condition, part_of(Term(cards_of(suit=condition.term.quantity.suit)), {count}))
