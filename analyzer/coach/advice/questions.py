"""What advice is asked for: a typed hand, a sheet of hands or views. All are checked before any work."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

from analyzer.bots.names import names_strangers, parse_bot_name
from analyzer.bots.registry import make_bot
from analyzer.common.arguments import checked_count, checked_seed
from analyzer.common.errors import BadInput, error_location
from analyzer.common.files.reading import Source, place_of
from analyzer.common.files.sheets import Columns, read_sheet
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import flag_of, quoted
from analyzer.game.auction import PASS
from analyzer.game.cards import JOKER, Card
from analyzer.game.labels import READERS, SCORE_FIELDS, SYNONYMS, is_left_empty, labelled_score
from analyzer.game.match_score import MatchScore, checked_match_score
from analyzer.game.names import card_text, cards_text
from analyzer.game.notation.grouping import read_cards
from analyzer.game.notation.parsing import (
    hand_of,
    parse_hand,
    parse_lay,
    pick_card,
)
from analyzer.game.record import Record, Stage
from analyzer.game.record_files import read_entries
from analyzer.game.record_json import NO_SEAT, joker_named
from analyzer.game.rules import CLASSIC_RULES, Rules
from analyzer.game.seats import SEATS
from analyzer.game.typed_deals import NO_CALLS, POSITION_FIELDS, TypedDeal
from analyzer.ranking.choices import Bid, Choice
from analyzer.ranking.ranker import MOST_SAMPLES

HAND_COLUMNS = ("hand", "trump", "turn_up", "seat", "rules")  # the results repeat these, and copy the others
SETTING_COLUMNS = ("opponents", "bot", "samples", "seed", "top")
COLUMNS = Columns(
    {name: SYNONYMS[name] for name in (*HAND_COLUMNS, "premiums", *POSITION_FIELDS, *SCORE_FIELDS)}
    | dict.fromkeys(("no_premiums", "lay", "card", *SETTING_COLUMNS), ()),
    required=["hand"],
    guarded=[*HAND_COLUMNS, "premiums", "bid_cards", "deals_left", "shown_hand"],
)
MOST_TOP = 1000

ONLY_AS_FLAG = Phrase("a sheet cannot name a program or a file: give {flag} instead")
ALREADY_LAID = Phrase(
    "the bid cards are laid already, so other ways to lay cannot be compared. To mark a card, use --card"
)
CANNOT_PLAY = Phrase("{card} cannot be played here. The choices are {cards}")
DEAL_OVER = Phrase(
    "the deal is over, so there is nothing to choose. "
    "To grade its decisions, give the same deal to `review`: as a file, or with --hand and the same flags"
)
NOT_TO_CALL = Phrase("it is seat {turn}'s turn to call, not seat {seat}'s: give every call made so far")
NOT_TO_PLAY = Phrase(
    "it is seat {turn}'s turn to play, not seat {seat}'s: give every card played so far, in order"
)


class OwnChoices(NamedTuple):
    """The player's own ideas, as typed, to be compared with the best."""

    lays: Sequence[str] = ()
    cards: Sequence[str] = ()


NO_OWN_CHOICES = OwnChoices()


@dataclass(frozen=True)
class Question:
    view: Record
    own: tuple[Choice, ...] = ()
    joker: Card | None = None  # the card that the player calls the joker
    has_seat: bool = True  # False if the hand is asked about in every seat
    line: int | None = None  # in a sheet
    cells: Mapping[str, str] = field(default_factory=dict)  # the row's other columns
    score: MatchScore | None = None  # the row's own
    settings: Mapping[str, Any] = field(default_factory=dict)  # the row's own, from `SETTING_COLUMNS`


def typed_questions(typed: TypedDeal, own: OwnChoices = NO_OWN_CHOICES) -> list[Question]:
    """Return the question of a position, or of a hand in its seat. With no seat, there are three."""
    if typed.is_position:
        return [_view_question(typed.view(), typed.joker, own)]
    hand = typed.hand or ""
    if JOKER not in (cards_typed := read_cards(hand)):
        hand_of(cards_typed, None)  # nobody should be asked for a trump, only to hear that the hand is wrong
    typed.settled_trump()  # before the joker is read, so that a terminal can ask for the turn-up
    cards, seats = parse_hand(hand, typed.turn_up), range(SEATS) if typed.seat is None else [typed.seat]
    views = [typed.dealt(seat, cards) for seat in seats]
    return [_view_question(view, typed.joker, own, has_seat=len(views) == 1) for view in views]


def sheet_questions(path: Source, defaults: TypedDeal, score: Mapping[str, Any]) -> list[Question]:
    """Return the questions of a sheet's rows. `defaults` and `score`, as typed, fill in what a row omits."""
    questions, defaults = [], replace(defaults, label=quoted)
    for line, cells in read_sheet(path, COLUMNS):
        with error_location(partial(place_of, path, line)):
            questions += _row_questions(line, cells, defaults, score)
    if not any(question.score for question in questions):
        checked_match_score(**score)  # an ending with no scores anywhere
    return questions


def position_questions(
    path: Source, own: OwnChoices = NO_OWN_CHOICES, rules: Rules = CLASSIC_RULES
) -> list[Question]:
    """Return the question of each view in a JSON file."""
    questions = []
    for record, fields, origin in read_entries(path, rules):
        with error_location(origin):
            questions.append(record_question(record, fields, own))
    return questions


def record_question(record: Record, fields: dict[str, Any], own: OwnChoices = NO_OWN_CHOICES) -> Question:
    """Return the question of a view, which was read from these JSON fields."""
    if record.seat is None:
        raise BadInput(DEAL_OVER() if record.stage is Stage.OVER else NO_SEAT())
    return _view_question(record, joker_named(fields, record), own)


def check_seats_for_score(questions: Sequence[Question]) -> None:
    """Refuse a hand whose seat was not given, since the match totals belong to seats."""
    if not all(question.has_seat for question in questions):
        raise BadInput(_("the scores are in seat order, so say which seat is yours with --seat"))


def _view_question(view: Record, joker: Card | None, own: OwnChoices, has_seat: bool = True) -> Question:
    assert view.seat is not None
    if view.stage is Stage.OVER:
        raise BadInput(DEAL_OVER())
    if view.turn != view.seat:
        refusal = NOT_TO_CALL if view.stage is Stage.CALL else NOT_TO_PLAY
        raise BadInput(refusal(turn=view.turn + 1, seat=view.seat + 1))
    choices = [*(_own_bid(view, lay) for lay in own.lays), *(_own_card(view, card) for card in own.cards)]
    return Question(view, tuple(dict.fromkeys(choices)), joker, has_seat)


def _own_bid(view: Record, lay: str) -> Bid:
    with error_location(partial(quoted, lay)):
        if view.stage is not Stage.BID:
            raise BadInput(ALREADY_LAID())
        laid, call = parse_lay(lay, view.turn_up)
        if missing := laid & ~view.hands[view.turn]:
            raise BadInput(_("{cards} is not in the hand", cards=cards_text(missing)))
        if call and not view.rules.premiums:
            raise BadInput(NO_CALLS())
    return Bid(laid, call or PASS)


def _own_card(view: Record, text: str) -> Card:
    with error_location("--card"):
        if view.stage is not Stage.PLAY:
            raise BadInput(_("it is not time to play a card: give your bid cards and all the calls first"))
        legal = sum(1 << card for card in view.legal_choices())
        card = pick_card(text, legal, view.turn_up)
        if not legal >> card & 1:
            raise BadInput(CANNOT_PLAY(card=card_text(card), cards=cards_text(legal)))
    return card


def _row_questions(
    line: int, cells: Mapping[str, str], defaults: TypedDeal, shared_score: Mapping[str, Any]
) -> list[Question]:
    values = ((name, _cell_value(name, cell)) for name, cell in cells.items() if name in COLUMNS.headings)
    given: dict[str, Any] = {"hand": ""} | {name: value for name, value in values if value is not None}
    if "trump" in given or "turn_up" in given:
        given = {"trump": None, "turn_up": None} | given
    if "no_premiums" in given:
        given["premiums"] = not given.pop("no_premiums") and given.get("premiums", True)
    score, own_score = None, {name: given.pop(name) for name in SCORE_FIELDS if name in given}
    if own_score or shared_score.get("scores"):
        has_ending = own_score.keys() & {"deals_left", "to"}
        shared = {"scores": shared_score.get("scores")} if has_ending else shared_score
        score = labelled_score({**shared, **own_score}, quoted)
    settings = {name: given.pop(name) for name in SETTING_COLUMNS if name in given}
    own = OwnChoices(*([given.pop(name)] if name in given else [] for name in ("lay", "card")))
    asked = typed_questions(defaults.with_labelled(given), own)
    if score:
        check_seats_for_score(asked)
    others = {name: cell for name, cell in cells.items() if name not in HAND_COLUMNS}
    return [replace(each, line=line, cells=others, score=score, settings=settings) for each in asked]


@lru_cache  # most columns repeat a few values
def _cell_value(name: str, cell: str) -> Any:
    if is_left_empty(name, cell):
        return None
    with error_location(partial(quoted, name)):
        return _setting(name, cell) if name in SETTING_COLUMNS else READERS.get(name, str)(cell)


def _setting(name: str, cell: str) -> int | str:
    if name == "seed":
        return checked_seed(cell)
    if name in ("samples", "top"):
        return checked_count(cell, name, most=MOST_TOP if name == "top" else MOST_SAMPLES)
    if not (name == "opponents" and names_strangers(cell)):
        bot = parse_bot_name(cell)
        if bot.reaches_outside:  # a sheet may come from anyone
            raise BadInput(ONLY_AS_FLAG(flag=flag_of(name)))
        make_bot(cell)  # to check its settings
    return cell
