"""A review as one HTML page that needs no other file. Each decision is drawn as its seat saw it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from analyzer.common import terms
from analyzer.common.language import Phrase, language
from analyzer.features.review import screen as text
from analyzer.features.review.review import Decision, Review
from analyzer.game.auction import PASS, REVEAL
from analyzer.game.cards import DIAMONDS, HEARTS, Card, Cards, bid_of, rank_of, suit_of
from analyzer.game.deal import still_held
from analyzer.game.history import Move, calls_of, tricks_of
from analyzer.game.names import RANK_TEXTS, SUIT_SYMBOLS, card_text, sorted_cards
from analyzer.game.record import Record, Stage
from analyzer.game.seats import SEATS
from analyzer.output.card_text import choice_text
from analyzer.output.templating import templates

TRICKS_SO_FAR = Phrase("Tricks so far", "獲得トリック")
WON_OF = Phrase("{name}: {won} (bid {bid})", "{name}: {won}（ビッド {bid}）")
SHOWN = Phrase("{name}: {call}", "{name}の{call}")
OPEN_HAND = Phrase("{name}: hand", "{name}の手札")
ON_TABLE, GONE = Phrase("This trick", "場のカード"), Phrase("Earlier tricks", "これまでのトリック")
LEADS = Phrase("To lead", "リードする番です")
HOW_TO_READ = Phrase("How to read this", "この検討の見方")
OPEN_A_ROW = Phrase(
    "Open any line to see the position as the player saw it.",
    "行を開くと、そのときに見えていた局面が表示されます。",
)


class Face(NamedTuple):
    name: str
    rank: str
    suit: str
    is_red: bool
    is_played: bool = False
    is_best: bool = False
    caption: str = ""


class Line(NamedTuple):
    """A labelled part of a position: words, or groups of cards."""

    label: str
    words: str = ""
    groups: Sequence[Sequence[Face]] = ()
    is_small: bool = True


def review_page(review: Review) -> str:
    template = templates(
        "review",
    ).get_template("review.html")
    return template.render(
        lang=language(),
        title=text.title_of(review),
        unfinished="" if review.complete else text.UNFINISHED(),
        loss=text.loss_a_deal(review),
        grades=[(key, text.GRADE_NAMES[key](), count) for key, count in text.choice_grades(review).items()],
        costliest=[_decision(decision) for decision in review.costliest],
        deals=[_deal(decisions) for decisions in review.deals],
        notes=[*text.notes_of(review), text.stamp_of(review)],
        say={
            "costliest": text.COSTLIEST(),
            "none_costly": text.NONE_COSTLY(),
            "played": text.PLAYED(),
            "best": terms.BEST(),
            "loss": text.LOSS(),
            "how": HOW_TO_READ(),
            "open": OPEN_A_ROW(),
        },
    )


def _deal(decisions: Sequence[Decision]) -> dict[str, Any]:
    hand = decisions[0].hand
    return {
        "title": text.DEAL(number=hand.number),
        "setting": text.setting_of(hand),
        "outcome": text.outcome_of(decisions),
        "decisions": [_decision(decision) for decision in decisions],
    }


def _decision(decision: Decision) -> dict[str, Any]:
    view, played, best, loss, grade, best_call = decision.verdict
    return {
        "deal": text.DEAL(number=decision.hand.number),
        "setting": text.setting_of(decision.hand),
        "turn": text.turn_of(decision),
        "played": choice_text(view.stage, played),
        "best": "" if best == played else choice_text(view.stage, best, best_call),
        "loss": text.loss_text(loss),
        "grade": grade.value,
        "grade_name": text.GRADE_NAMES[grade](),
        "lines": [*_position(view), _own_hand(view, played, best)],
        "marks_cards": view.stage is not Stage.CALL,
    }


def _position(view: Record) -> Iterator[Line]:
    seat, (_, holder, premium, _) = view.turn, view.auction
    if view.stage is Stage.CALL and view.calls:
        calls = (SHOWN(name=_name(view, by), call=terms.CALL_NAMES[call]()) for by, call in calls_of(view))
        yield Line(terms.CALL(), terms.comma_separated(calls))
    if view.laid[seat]:
        yield Line(f"{terms.BID()} {bid_of(view.laid[seat])}", groups=[_faces(view.laid[seat])])
    if view.stage is not Stage.PLAY:
        return
    if premium != PASS:
        label = SHOWN(name=_name(view, holder), call=terms.CALL_NAMES[premium]())
        yield Line(label, groups=[_faces(view.laid[holder])]) if holder != seat else Line(terms.CALL(), label)
    if premium == REVEAL and holder != seat:
        yield Line(OPEN_HAND(name=_name(view, holder)), groups=[_faces(still_held(view.deal, holder))])
    tricks, done = tricks_of(view), len(view.play) // SEATS
    if done:
        yield Line(GONE(), groups=[[_face(card) for card in trick.cards] for trick in tricks[:done]])
    yield Line(TRICKS_SO_FAR(), terms.comma_separated(_won(view, each) for each in range(SEATS)))
    if tricks[done:]:
        yield Line(ON_TABLE(), groups=[_trick(view, tricks[done].moves)], is_small=False)
    else:
        yield Line(ON_TABLE(), LEADS())


def _own_hand(view: Record, played: int, best: int) -> Line:
    if view.stage is not Stage.BID:
        played, best = (1 << played, 1 << best) if view.stage is Stage.PLAY else (0, 0)
    faces = [
        _face(card)._replace(is_played=bool(played >> card & 1), is_best=bool(best >> card & 1))
        for card in sorted_cards(still_held(view.deal, view.turn))
    ]
    return Line(terms.HAND(), groups=[faces], is_small=False)


def _won(view: Record, seat: int) -> str:
    name, won, laid = _name(view, seat), view.deal.table.won[seat], view.laid[seat]
    return WON_OF(name=name, won=won, bid=bid_of(laid)) if laid else f"{name}: {won}"


def _name(view: Record, seat: int) -> str:
    return text.short_name(view.names[seat]) if view.names and view.names[seat] else terms.SEAT_NAMES[seat]()


def _trick(view: Record, moves: Iterable[Move]) -> list[Face]:
    return [_face(card)._replace(caption=_name(view, seat)) for seat, card in moves]


def _faces(cards: Cards) -> list[Face]:
    return [_face(card) for card in sorted_cards(cards)]


def _face(card: Card) -> Face:
    suit = suit_of(card)
    return Face(card_text(card), RANK_TEXTS[rank_of(card)], SUIT_SYMBOLS[suit], suit in (HEARTS, DIAMONDS))
