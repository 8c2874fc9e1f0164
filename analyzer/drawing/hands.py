"""Playing cards: one card, and one hand fanned out."""

from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from analyzer.common.language import Phrase, _
from analyzer.drawing import style
from analyzer.drawing.canvas import BODY_WIDTH, GAP, Canvas, FigureText, fitted_size, new_canvas
from analyzer.drawing.options import DEFAULT_OPTIONS, FigureOptions
from analyzer.game.cards import DEALT, JOKER, Card, Cards, rank_of, suit_of
from analyzer.game.names import RANK_TEXTS, SUIT_SYMBOLS, card_text, sorted_cards

CARD_WIDTH, RAISE, HEADING_HEIGHT = 50, 14, 20
TALLNESS, CORNER, SHOWING = 1.36, 0.09, 0.52  # in widths of a card; SHOWING is what the next leaves uncovered
HAND_HEIGHT = RAISE + TALLNESS * CARD_WIDTH + GAP

RAISED_ARE_LAID = Phrase("The raised cards are the bid cards.")


def draw_card(
    canvas: Canvas,
    card: Card | None,
    left: float,
    top: float,
    width: float = CARD_WIDTH,
    *,
    chosen: bool = False,
    covered: bool = False,
) -> None:
    """Draw a card, `JOKER`, or a back for None, over those before it. A `covered` card has only its index."""
    palette, layer = canvas.palette, 10 + len(canvas.figure.artists)
    canvas.add(
        FancyBboxPatch(
            (left, top),
            width,
            TALLNESS * width,
            f"round,pad=0,rounding_size={CORNER * width}",
            facecolor=palette.faint if card is None else palette.highlight if chosen else style.PAPER,
            edgecolor=palette.ink if chosen else palette.muted,
            linewidth=(1.4 if chosen else 0.7) * canvas.pixel,
            zorder=layer,
        )
    )
    if card is None:
        return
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
    with new_canvas(with_joker_note(text, [hand], turn_up), HAND_HEIGHT, options) as canvas:
        draw_hand(canvas, hand, (canvas.height - HAND_HEIGHT) / 2, raised=raised, joker=turn_up)
    return canvas.figure


def with_joker_note(text: FigureText, hands: Sequence[Cards], turn_up: Card | None) -> FigureText:
    if turn_up is None or not any(hand >> turn_up & 1 for hand in hands):
        return text
    return text.with_keys(_("The joker stands for the turn-up, {card}.", card=card_text(turn_up)))
