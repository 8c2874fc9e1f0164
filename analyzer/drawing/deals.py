"""The deal diagram: the three hands, their bid cards and the tricks, at any point of the play."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, Rectangle

from analyzer.common.language import Phrase, _
from analyzer.common.terms import BID_CARDS, CALL_NAMES, capitalised, comma_separated, seat_text
from analyzer.drawing.canvas import (
    BODY_WIDTH,
    GAP,
    SMALL_SIZE,
    TEXT_SIZE,
    Canvas,
    FigureText,
    fitted_size,
    new_canvas,
)
from analyzer.drawing.hands import SHOWING, TALLNESS, draw_card, with_joker_note
from analyzer.drawing.options import DEFAULT_OPTIONS, FigureOptions
from analyzer.drawing.position import Player, Position, ShownTrick, position_of
from analyzer.game.auction import PASS
from analyzer.game.cards import JOKER, LAID, Card, Cards, count, suit_of
from analyzer.game.forgotten import is_forgotten
from analyzer.game.names import card_text, sorted_cards
from analyzer.game.record import Record, Stage
from analyzer.game.seats import SEATS
from analyzer.game.wording import trump_title

CARD_WIDTH, TURN_UP_WIDTH, LINE = 44, 30, 19
HAND_HEIGHT = LINE + TALLNESS * CARD_WIDTH + GAP
LAID_WIDTH = CARD_WIDTH * (1 + (LAID - 1) * SHOWING)
NUMBER_WIDTH, FRAME_WIDTH = 46, 36

BID = Phrase("bid {bid}", context="beside a drawn hand")
TRICKS_KEY = Phrase("▸ led the trick, and the framed card won it.")


def deal_figure(
    text: FigureText,
    record: Record,
    options: FigureOptions = DEFAULT_OPTIONS,
    *,
    cards_played: int | None = None,
    with_tricks: bool = False,
    marked_trick: int | None = None,
) -> Figure:
    """Draw the deal after so many cards. Cards that the record does not know are drawn face down.

    By default an unfinished deal is drawn as it stands, and a finished one with its hands as they were kept.
    """
    is_whole = cards_played is None and record.stage is Stage.OVER
    then = replace(record, play=() if is_whole else record.play[:cards_played])
    hands, told = position_of(then), position_of(record if is_whole else then)
    played_by, tricks = record.deal.table.memory.played_by, told.tricks if with_tricks else []
    text = with_joker_note(text, [*record.hands, *record.laid, *played_by], record.turn_up)
    text = text._replace(keys=[TRICKS_KEY() * bool(tricks), *text.keys])
    head = LINE if record.turn_up is None else TALLNESS * TURN_UP_WIDTH + GAP
    table = LINE * (len(tricks) + 1) + GAP if tricks else 0
    with new_canvas(text, head + SEATS * HAND_HEIGHT + table, options) as canvas:
        left, pitch = (canvas.width - BODY_WIDTH) / 2, (canvas.height - head - table) / SEATS
        canvas.text(left, (head - GAP) / 2, trump_title(record.trump))
        if record.turn_up is not None:
            corner = left + BODY_WIDTH - TURN_UP_WIDTH
            canvas.text(corner - GAP, (head - GAP) / 2, _("Turn-up"), ha="right")
            draw_card(canvas, record.turn_up, corner, 0, TURN_UP_WIDTH)
        for player, later in zip(hands.players, told.players, strict=True):
            top, heading = head + player.seat * pitch, _heading(later, told)
            room = BODY_WIDTH - (LAID_WIDTH if record.stage is not Stage.BID else 0) - GAP
            canvas.text(left, top + LINE / 2, heading, fitted_size(heading, TEXT_SIZE, room))
            held = player.hand | (played_by[player.seat] & ~then.deal.table.played)
            _draw_row(canvas, held, player.hand_size, left, top + LINE, record.turn_up)
            if record.stage is not Stage.BID:
                apart = left + BODY_WIDTH - LAID_WIDTH
                canvas.text(apart, top + LINE / 2, BID_CARDS(), SMALL_SIZE, color=canvas.palette.muted)
                _draw_row(canvas, player.laid, LAID, apart, top + LINE, record.turn_up)
        _draw_tricks(canvas, told, tricks, left, canvas.height - table + GAP, marked_trick)
    return canvas.figure


def _heading(player: Player, position: Position) -> str:
    facts = [] if player.bid is None else [BID(bid=player.bid)]
    if player.premium != PASS:
        facts.append(CALL_NAMES[player.premium]())
    if position.finished_tricks:
        facts.append(_("took {tricks}", tricks=player.won))
    name = (
        player.name if position.has_names else capitalised(player.name if facts else seat_text(player.seat))
    )
    return _("{seat}: {facts}", seat=name, facts=comma_separated(facts)) if facts else name


def _draw_row(canvas: Canvas, cards: Cards, size: int, left: float, top: float, joker: Card | None) -> None:
    faces = [JOKER if card == joker else card for card in sorted_cards(cards)]
    for place, face in enumerate([*faces, *[None] * (size - count(cards))], start=1):
        draw_card(
            canvas, face, left + (place - 1) * SHOWING * CARD_WIDTH, top, CARD_WIDTH, covered=place < size
        )


def _draw_tricks(
    canvas: Canvas,
    position: Position,
    tricks: Sequence[ShownTrick],
    left: float,
    top: float,
    marked: int | None,
) -> None:
    palette, column = canvas.palette, (BODY_WIDTH - NUMBER_WIDTH) / SEATS
    middles = [left + NUMBER_WIDTH + (seat + 0.5) * column for seat in range(SEATS)]
    headings = [(left + NUMBER_WIDTH / 2, _("Trick"))]
    headings += zip(middles, (capitalised(player.name) for player in position.players), strict=True)
    for x, heading in headings if tricks else ():
        size = fitted_size(heading, SMALL_SIZE, column - GAP)
        canvas.text(x, top + LINE / 2, heading, size, color=palette.muted, ha="center")
    for trick in tricks:
        y = top + (trick.number + 0.5) * LINE
        band = palette.highlight if trick.number == marked else palette.empty if trick.number % 2 else "none"
        canvas.add(Rectangle((left, y - LINE / 2), BODY_WIDTH, LINE, facecolor=band, linewidth=0, zorder=0))
        weight = "bold" if trick.number == marked else "normal"
        canvas.text(left + NUMBER_WIDTH / 2, y, str(trick.number), ha="center", weight=weight)
        for each in trick.cards:
            x = middles[each.player.seat]
            colour = palette.muted if is_forgotten(each.card) else palette.suits[suit_of(each.card)]
            canvas.text(x, y, card_text(each.card), color=colour, ha="center")
            if each is trick.cards[0]:
                canvas.text(x - FRAME_WIDTH / 2 - 2, y, "▸", color=palette.muted, ha="right")
            if each.wins:
                corner, look = (x - FRAME_WIDTH / 2, y - LINE / 2 + 2), "round,pad=0,rounding_size=3"
                line: dict[str, Any] = {"edgecolor": palette.ink, "linewidth": 0.8 * canvas.pixel}
                canvas.add(FancyBboxPatch(corner, FRAME_WIDTH, LINE - 4, look, fill=False, **line))
