"""Heat maps by bid and trump, and the maps of success that `simulate` and `report` both draw."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from matplotlib.figure import Figure

from analyzer.common.language import Phrase, _
from analyzer.common.numbers import chance
from analyzer.common.terms import BID, CALL_NAMES, NONE, TRUMP, comma_separated
from analyzer.drawing.canvas import FigureText
from analyzer.drawing.heat_maps import Grid, heat_map_figure
from analyzer.drawing.options import DEFAULT_OPTIONS, FigureOptions
from analyzer.drawing.readings import Reading, Unit
from analyzer.game.auction import PASS
from analyzer.game.cards import NO_TRUMP
from analyzer.game.names import TRUMP_ORDER, trump_text
from analyzer.study.simulation.plan import Plan
from analyzer.study.simulation.pooling import pool
from analyzer.study.simulation.tallies import Tallies
from analyzer.study.simulation.wording import given_up_bids, left_out_text

ReadCell: TypeAlias = Callable[..., Reading]  # takes the keywords `trump` and `bid`

TITLES = (
    Phrase("How often is an ordinary bid made?"),
    Phrase("How often does a declare succeed?"),
    Phrase("How often does a reveal succeed?"),
)
ORDINARY_HANDS = Phrase("Hands that held no premium")
CHOSEN_HANDS = Phrase("Hands that the bots chose")
FORCED_HANDS = Phrase("Every hand, good or bad")
GIVEN_UP = Phrase(
    "Bids of {bids} include hopeless hands, where the bot gives up its bid to spoil the others'."
)


def made_rate(tallies: Tallies, premium: int | None, **cell: int) -> Reading:
    """Return how often the hands with this premium, and with any `trump` and `bid` given, made their bids."""
    hands = pool(tallies, premium, **cell)
    return Reading(float(hands.made.value), float(hands.made_low), float(hands.made_high), hands.hands)


def bid_trump_grid(read: ReadCell, options: FigureOptions) -> Grid:
    """Return a row for each trump, and a column for each bid that the writer wants shown."""
    trumps = [NONE() if trump == NO_TRUMP else trump_text(trump) for trump in TRUMP_ORDER]
    cells = [[read(trump=trump, bid=bid) for bid in options.bids] for trump in TRUMP_ORDER]
    return Grid(TRUMP(), trumps, BID(), [str(bid) for bid in options.bids], cells)


def success_text(premium: int, is_forced: bool, attempts: Reading, hopeless: int) -> FigureText:
    """Say which hands a map shows, how they fared in all, and how many hopeless hands it leaves out."""
    title = (
        _("How often does a {call} succeed on just any hand?", call=CALL_NAMES[premium]())
        if is_forced
        else TITLES[premium]()
    )
    hands = ORDINARY_HANDS if premium == PASS else FORCED_HANDS if is_forced else CHOSEN_HANDS
    if not attempts.hands:
        return FigureText(title, _("No deal of this run was played that way."))
    overall = _("{hands}: {made} made in all.", hands=hands(), made=chance(attempts.value))
    return FigureText(title, overall, [left_out_text(hopeless, attempts.hands)] if hopeless else [])


def tallies_text(tallies: Tallies, plan: Plan, premium: int) -> FigureText:
    """Return the words of a run's map. A run of version 0.1 cannot leave hopeless hands out, and says so."""
    attempts = made_rate(tallies.attempts, premium)
    hopeless = made_rate(tallies, premium).hands - attempts.hands
    text = success_text(premium, premium != PASS and plan.force is not None, attempts, hopeless)
    if (
        premium == PASS
        and tallies.hopeless_count is None
        and (bids := given_up_bids(partial(pool, tallies), plan.bots))
    ):
        return text._replace(notes=[GIVEN_UP(bids=comma_separated(bids))])
    return text


def success_figure(read: ReadCell, text: FigureText, options: FigureOptions = DEFAULT_OPTIONS) -> Figure:
    """Draw a map of success. All such maps have one scale, so that they can be compared."""
    return heat_map_figure(text, [bid_trump_grid(read, options)], Unit.RATE, options, scale=(0, 1))
