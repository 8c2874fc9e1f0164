"""The one view of an example deal, which the terminal, the app and the review page all draw."""

from typing import NamedTuple

from analyzer.common.language import Phrase, _, ngettext
from analyzer.common.terms import CALL_NAMES, YOU, capitalised, comma_separated
from analyzer.drawing.position import Player, Position, position_of
from analyzer.game.auction import PASS
from analyzer.game.cards import DIAMONDS, HEARTS, Card, rank_of, suit_of
from analyzer.game.history import trick_number
from analyzer.game.names import RANK_TEXTS, SUIT_SYMBOLS, card_text, sorted_cards
from analyzer.game.record import Record
from analyzer.game.seats import SEATS
from analyzer.ranking.examples import Point
from analyzer.ranking.reason_wording import compared_names, example_text
from analyzer.ranking.reasons import Comparison
from analyzer.ranking.wording import sentence

SHOW_ME = Phrase("Show me")
PARTING = Phrase("The two lines part at trick {number}.")
SAME_PLAY = Phrase("The cards are played alike, and only the stake differs.")


class ShownCard(NamedTuple):
    text: str
    rank: str
    suit: str
    is_red: bool
    trick: int = 0  # in which it is played; 0 for a bid card
    leads: bool = False
    wins: bool = False


class ShownHand(NamedTuple):
    name: str
    kept: list[ShownCard]
    laid: list[ShownCard]
    result: str  # the bid, the tricks and the points


class LineOfPlay(NamedTuple):
    """The deal after one of the two choices."""

    choice: str
    verdict: str  # how the bid that the example turns on ends
    record: Record
    hands: list[ShownHand]  # by seat
    tricks: list[list[ShownCard]]  # by trick and seat


class ShownExample(NamedTuple):
    how_often: str
    parting: str
    parting_trick: int | None
    first_trick: int  # that of the decision, or 0 before the play
    lines: tuple[LineOfPlay, LineOfPlay]  # the better first


def shown_example(view: Record, comparison: Comparison | None) -> ShownExample | None:
    if not (comparison and (example := comparison.example)):
        return None
    names, trick = compared_names(view, comparison), example.parting_trick
    seats = view.turn, comparison.opponent if example.point is Point.BEATS else view.turn
    return ShownExample(
        example_text(view, comparison, example),
        PARTING(number=trick) if trick else SAME_PLAY(),
        trick,
        trick_number(view) or 0,
        (_line(example.better, names["better"], *seats), _line(example.worse, names["worse"], *seats)),
    )


def _line(record: Record, choice: str, seat: int, about: int) -> LineOfPlay:
    position = position_of(record, seat)
    played = {
        each.card: _card(each.card, trick.number, each.number % SEATS == 0, each.wins)
        for trick in position.tricks
        for each in trick.cards
    }
    hands = [
        ShownHand(
            _name(position, player),
            [played[card] for card in sorted_cards(player.dealt & ~player.laid)],
            list(map(_card, sorted_cards(player.laid))),
            _result(player, record.points[player.seat]),
        )
        for player in position.players
    ]
    tricks = [
        [played[each.card] for each in sorted(trick.cards, key=lambda each: each.player.seat)]
        for trick in position.tricks
    ]
    verdict = _verdict(position.players[about])
    if about != seat:
        verdict = _("{verdict} for {name}", verdict=verdict, name=position.players[about].name)
    return LineOfPlay(sentence(choice), verdict, record, hands, tricks)


def _card(card: Card, trick: int = 0, leads: bool = False, wins: bool = False) -> ShownCard:
    suit, rank = suit_of(card), RANK_TEXTS[rank_of(card)]
    return ShownCard(
        card_text(card), rank, SUIT_SYMBOLS[suit], suit in (HEARTS, DIAMONDS), trick, leads, wins
    )


def _name(position: Position, player: Player) -> str:
    return YOU() if player is position.own and not position.has_names else capitalised(player.name)


def _result(player: Player, points: int) -> str:
    call = [] if player.premium == PASS else [CALL_NAMES[player.premium]()]
    scored = _("took {won}, scored {points}", won=player.won, points=points)
    return comma_separated([_("bid {bid}", bid=player.bid), *call, scored])


def _verdict(player: Player) -> str:
    excess = player.won - (player.bid or 0)
    if excess > 0:
        return ngettext("one trick too many", "{count} tricks too many", excess)
    return ngettext("one trick short", "{count} tricks short", -excess) if excess else _("bid made")
