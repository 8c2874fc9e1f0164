"""Playing cards, drawn on axes whose units are inches."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch

from analyzer.game.cards import Card, Cards, rank_of, suit_of
from analyzer.game.names import RANK_TEXTS, SUIT_SYMBOLS
from analyzer.output.drawing.style import BLUE, MUTED, PAPER, POINTS_AN_INCH, SUIT_COLOURS

TALLNESS, SPACING, CORNER, RAISE = 1.4, 1.1, 0.1, 0.3  # in widths of a card
CHOSEN_FACE = "#e8f3fa"


def draw_card(axes: Axes, card: Card, left: float, bottom: float, width: float, chosen: bool = False) -> None:
    height, points = TALLNESS * width, width * POINTS_AN_INCH
    face = FancyBboxPatch(
        (left, bottom),
        width,
        height,
        f"round,pad=0,rounding_size={CORNER * width}",
        facecolor=CHOSEN_FACE if chosen else PAPER,
        edgecolor=BLUE if chosen else MUTED,
        linewidth=1.8 if chosen else 0.7,
        clip_on=False,
    )
    axes.add_patch(face)
    for text, level in ((RANK_TEXTS[rank_of(card)], 0.72), (SUIT_SYMBOLS[suit_of(card)], 0.3)):
        axes.text(
            left + width / 2,
            bottom + level * height,
            text,
            size=0.56 * points,
            color=SUIT_COLOURS[suit_of(card)],
            ha="center",
            va="center_baseline",
        )


def draw_cards(
    axes: Axes, cards: Sequence[Card], left: float, bottom: float, width: float, raised: Cards = 0
) -> None:
    """In a row. The `raised` stand out of it, as cards about to be laid or played do."""
    for place, card in enumerate(cards):
        chosen = bool(raised >> card & 1)
        draw_card(axes, card, left + place * SPACING * width, bottom + RAISE * width * chosen, width, chosen)
