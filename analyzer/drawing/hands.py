"""Playing cards: one hand fanned out, or the three hands of a deal."""

from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from analyzer.common.language import Phrase, _
from analyzer.common.terms import CALL_NAMES, capitalised, comma_separated, seat_text
from analyzer.drawing import style
from analyzer.drawing.canvas import BODY_WIDTH, GAP, Canvas, FigureText, fitted_size, new_canvas
from analyzer.drawing.options import DEFAULT_OPTIONS, FigureOptions
from analyzer.drawing.position import Player, Position
from analyzer.game.auction import PASS
from analyzer.game.cards import DEALT, JOKER, Card, Cards, rank_of, suit_of
from analyzer.game.names import RANK_TEXTS, SUIT_SYMBOLS, card_text, sorted_cards
from analyzer.game.record import Stage
from analyzer.game.wording import trump_title

CARD_WIDTH, RAISE, HEADING_HEIGHT = 50, 14, 20
TALLNESS, CORNER, SHOWING = 1.36, 0.09, 0.52  # in widths of a card; SHOWING is what the next leaves uncovered
HAND_HEIGHT = RAISE + TALLNESS * CARD_WIDTH + GAP

RAISED_ARE_LAID = Phrase("The raised cards are the bid cards.")
BID = Phrase("bid {bid}", context="beside a drawn hand")


def draw_card(
    canvas: Canvas,
    card: Card,
    left: float,
    top: float,
    width: float = CARD_WIDTH,
    *,
    chosen: bool = False,
    covered: bool = False,
) -> None:
    """Draw a card, which may be `JOKER`, over those drawn before it. A `covered` card has only its index."""
    palette, layer = canvas.palette, 10 + len(canvas.figure.artists)
    canvas.add(
        FancyBboxPatch(
            (left, top),
            width,
            TALLNESS * width,
            f"round,pad=0,rounding_size={CORNER * width}",
            facecolor=palette.highlight if chosen else style.PAPER,
            edgecolor=palette.ink if chosen else palette.muted,
            linewidth=(1.4 if chosen else 0.7) * canvas.pixel,
            zorder=layer,
        )
    )
    index = SHOWING / 2
    if card == JOKER:
        letters = [(letter, index, 0.19 + 0.245 * place, 0.27) for place, letter in enumerate("JOKER")]
        colour, marks = palette.joker, [*letters, ("★", 0.73, 1.06, 0.5)]
    else:
        suit, colour = SUIT_SYMBOLS[suit_of(card)], palette.suits[suit_of(card)]
        marks = [
            (RANK_TEXTS[rank_of(card)], index, 0.26, 0.38),
            (suit, index, 0.66, 0.42),
            (suit, 0.74, 1.06, 0.5),
        ]
    for text, x, y, size in marks[:-1] if covered else marks:
        size = fitted_size(text, size * width, (SHOWING - 0.07) * width)
        canvas.text(
            left + x * width, top + y * width, text, size, color=colour, ha="center", zorder=layer + 0.5
        )


def draw_hand(
    canvas: Canvas, hand: Cards, top: float, *, raised: Cards = 0, joker: Card | None = None
) -> None:
    """Fan a hand across the body, in `HAND_HEIGHT`. `joker` is the card that the joker stands for."""
    cards = sorted_cards(hand)
    step = (BODY_WIDTH - CARD_WIDTH) / (DEALT - 1)
    left = (canvas.width - CARD_WIDTH - step * (len(cards) - 1)) / 2
    for place, card in enumerate(cards):
        chosen = bool(raised >> card & 1)
        face = JOKER if card == joker else card
        corner = left + place * step, top + RAISE * (not chosen)
        draw_card(canvas, face, *corner, chosen=chosen, covered=card != cards[-1])


def hand_figure(
    text: FigureText,
    hand: Cards,
    options: FigureOptions = DEFAULT_OPTIONS,
    *,
    raised: Cards = 0,
    turn_up: Card | None = None,
) -> Figure:
    """Draw one hand. Raise its bid cards for an answer, and none for the problem of a quiz.

    If the hand has the card that was turned up, that card is drawn as the joker.
    """
    with new_canvas(_with_joker_note(text, [hand], turn_up), HAND_HEIGHT, options) as canvas:
        draw_hand(canvas, hand, (canvas.height - HAND_HEIGHT) / 2, raised=raised, joker=turn_up)
    return canvas.figure


def deal_figure(text: FigureText, position: Position, options: FigureOptions = DEFAULT_OPTIONS) -> Figure:
    """Draw the trump, the turn-up and each hand that is known, with its bid cards raised."""
    players, turn_up = [player for player in position.players if player.dealt], position.turn_up
    text = _with_joker_note(text, [player.dealt for player in players], turn_up)
    if any(player.laid for player in position.players):
        text = text._replace(notes=[RAISED_ARE_LAID(), *text.notes])
    small = 0.6 * CARD_WIDTH
    head = HEADING_HEIGHT if turn_up is None else TALLNESS * small + GAP
    with new_canvas(text, head + len(players) * (HEADING_HEIGHT + HAND_HEIGHT), options) as canvas:
        left = (canvas.width - BODY_WIDTH) / 2
        canvas.text(left, (head - GAP) / 2, trump_title(position.trump))
        if turn_up is not None:
            canvas.text(left + BODY_WIDTH - small - GAP, (head - GAP) / 2, _("Turn-up"), ha="right")
            draw_card(canvas, turn_up, left + BODY_WIDTH - small, 0, small)
        for place, player in enumerate(players):
            top = head + place * (canvas.height - head) / len(players)
            heading = _heading(player, position.stage)
            canvas.text(left, top + HEADING_HEIGHT / 2, heading, fitted_size(heading, 12, BODY_WIDTH))
            draw_hand(canvas, player.dealt, top + HEADING_HEIGHT, raised=player.laid, joker=turn_up)
    return canvas.figure


def _heading(player: Player, stage: Stage) -> str:
    facts = [] if player.bid is None else [BID(bid=player.bid)]
    if player.premium != PASS:
        facts.append(CALL_NAMES[player.premium]())
    if stage is Stage.OVER:
        facts.append(_("took {tricks}", tricks=player.won))
    name = capitalised(seat_text(player.seat))
    return _("{seat}: {facts}", seat=name, facts=comma_separated(facts)) if facts else name


def _with_joker_note(text: FigureText, hands: Sequence[Cards], turn_up: Card | None) -> FigureText:
    if turn_up is None or not any(hand >> turn_up & 1 for hand in hands):
        return text
    return text._replace(
        notes=[*text.notes, _("The joker stands for the turn-up, {card}.", card=card_text(turn_up))]
    )
