"""Measures whether what advice promises comes true against opponents that it was not told of.

    python scripts/check_advice.py heuristic
    python scripts/check_advice.py "cmd:python my_bot.py" --opponents strangers --opponents learned

`learned` plays one seat against two of BOT, and each of its choices is ranked as `review` would rank it. Then
its own choice and the advised one are both played out against BOT. Prints Markdown.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import NamedTuple

import click
import numpy as np
import pandas as pd
from markdown_tables import markdown_table, signed

from analyzer import BadInput, Failure
from analyzer.bots.base import Bot
from analyzer.bots.lineup import Lineup
from analyzer.bots.names import PROGRAM, STRANGERS
from analyzer.bots.registry import DEFAULT_BOT, make_bot
from analyzer.cli.terminal.progress import progress_bar
from analyzer.common.chunks import run_chunks
from analyzer.common.language import Phrase
from analyzer.common.statistics import Z_95, clustered_mean, mean_of
from analyzer.engine.dealing import deal_around, deal_batch
from analyzer.engine.rng import draw
from analyzer.engine.rollouts import roll_out
from analyzer.game.batch import ROW, Batch, made_bids, record_of, twice_margins
from analyzer.game.history import moments_of
from analyzer.game.record import Record, Stage
from analyzer.game.seats import SEATS
from analyzer.ranking.bids import play_bids
from analyzer.ranking.choices import Bid, Choice, canonical_choice, has_no_choice, plannable_calls
from analyzer.ranking.grading import FAULTS, grade_of
from analyzer.ranking.ranker import Ranker, open_ranker

BIDS, CALLS = "Bids", "Calls"
CARDS = ("Tricks 1–3", "Tricks 4–5", "Tricks 6–8")
CARDS_BY_TRICK = np.repeat(CARDS, (3, 2, 3)).tolist()
SURE = 0.95
# A bid or a call gains too little for one deal to show, so it is also played in other deals with that hand.
MARKED_DEALS, UNMARKED_BID_DEALS = 200, 40


class Decision(NamedTuple):
    deal: int
    part: str  # BIDS, CALLS or one of CARDS
    is_marked: bool  # whether a review calls the choice that was made a fault
    promised: float  # the margin that the advised choice gains over it
    delivered: float
    chance: float  # of making the bid after the advised choice
    made: float
    seconds: float  # of processor time for the ranking


def check_deal(ranker: Ranker, bot: Bot, seed: int, number: int, with_bid: bool) -> list[Decision]:
    """Play one deal against two of the bot, and check the advice wherever the seat had a choice."""
    deal, seat = deal_batch(seed, number, 1), number % SEATS
    table = Lineup(tuple(ranker.bot if each == seat else bot for each in range(SEATS)))
    table.run(deal)
    moments = moments_of(record_of(deal[0]).seen_by(seat), seat)[0 if with_bid else 1 :]
    return [
        check_choice(ranker, table, deal, number, view, choice)
        for view, choice in moments
        if not has_no_choice(view)
    ]


def check_choice(
    ranker: Ranker, table: Lineup, deal: Batch, number: int, view: Record, choice: int
) -> Decision:
    seat, own = view.turn, [choice]
    if view.stage is Stage.BID:  # as in a review, bid cards go with the call that suits them best
        own = [Bid(choice, call) for call in plannable_calls(seat, view.rules.premiums)]
    began = time.thread_time()
    ranking = ranker.rank(view, own=own)
    seconds = time.thread_time() - began
    played = min(map(ranking.candidate, own), key=lambda each: each.cost.value)
    is_marked = grade_of(played) in FAULTS
    choices = list(dict.fromkeys(canonical_choice(view, each.choice) for each in (ranking.best, played)))
    results = play_out(table, deal, view, choices, is_marked)
    margins = twice_margins(results)[..., seat].mean(axis=1) / 2
    part = {Stage.BID: BIDS, Stage.CALL: CALLS}.get(view.stage) or CARDS_BY_TRICK[len(view.play) // SEATS]
    return Decision(
        number,
        part,
        is_marked,
        promised=played.cost.value,
        delivered=margins[0] - margins[-1],
        chance=ranking.best.made.value,
        made=made_bids(results)[0, :, seat].mean(),
        seconds=seconds,
    )


def play_out(table: Lineup, deal: Batch, view: Record, choices: Sequence[Choice], is_marked: bool) -> Batch:
    """Return finished deals, by choice and deal. The bots really make the earlier choices in each."""
    seat, key = view.turn, draw(int(deal["rng_key"][0]), 0)
    if view.stage is Stage.BID:
        size = MARKED_DEALS if is_marked else UNMARKED_BID_DEALS
        return play_bids(view.bid_view(seat), table, choices, key, 0, size)
    if view.stage is Stage.CALL and is_marked:
        others = deal_around(key, 0, MARKED_DEALS, view.bid_view(seat))
        others["laid"][:, seat] = view.laid[seat]
        table.bid(others)
        fitting = (others["calls"][:, : len(view.calls)] == view.calls).all(axis=1)
        deal = np.concatenate([deal, others[fitting]], dtype=ROW)
    return roll_out(view, deal, choices, table)


def by_part(decisions: pd.DataFrame) -> dict[str, pd.DataFrame]:
    parts = {part: decisions[decisions.part == part] for part in (BIDS, CALLS, *CARDS)}
    parts["All cards"] = decisions[decisions.part.isin(CARDS)]
    return {name: part for name, part in parts.items() if len(part)}


def gains_by_deal(decisions: pd.DataFrame, deals: int) -> pd.DataFrame:
    """Add up each deal's gains, since the decisions of one deal are not independent."""
    return decisions.groupby("deal")[["promised", "delivered"]].sum().reindex(range(deals), fill_value=0)


def gain_row(name: str, decisions: pd.DataFrame, deals: int) -> tuple:
    gains = gains_by_deal(decisions, deals)
    share = clustered_mean(gains.delivered, gains.promised)
    return (
        name,
        f"{deals:,}",
        f"{len(decisions):,}",
        f"{gains.promised.mean():.2f}",
        signed(mean_of(gains.delivered), 2),
        f"{share.value:.0%} ± {100 * Z_95 * share.se:.0f}".replace("-", "−") if len(decisions) > 1 else "",
    )


def gain_table(decisions: pd.DataFrame, deals: int, bid_deals: int) -> str:
    parts = by_part(decisions)
    rows = [
        gain_row(name, part[part.is_marked], bid_deals if name == BIDS else deals)
        for name, part in parts.items()
    ]
    rows.append(gain_row("All cards, marked down or not", parts["All cards"].query("promised > 0"), deals))
    return markdown_table(("Marked down", "Deals", "Choices", "Promised, a deal", "Delivered", "Share"), rows)


def chance_table(decisions: pd.DataFrame) -> str:
    groups = by_part(decisions)
    groups[f"Stated under {1 - SURE:.0%}"] = decisions[decisions.chance < 1 - SURE]
    groups[f"Stated over {SURE:.0%}"] = decisions[decisions.chance > SURE]
    rows = [
        (
            name,
            f"{len(group):,}",
            f"{group.chance.mean():.1%}",
            f"{group.made.mean():.1%}",
            excess_made(group),
        )
        for name, group in groups.items()
        if len(group)
    ]
    return markdown_table(("Advised choice", "Choices", "Stated", "Made", "Made less stated"), rows)


def excess_made(decisions: pd.DataFrame) -> str:
    excess = (decisions.made - decisions.chance).groupby(decisions.deal)
    return signed(clustered_mean(excess.sum(), excess.size()), scale=100)


def comparison_table(first: pd.DataFrame, second: pd.DataFrame, deals: int, bid_deals: int) -> str:
    """Compare two assumptions in the same deals: the gain from the choices marked down, and the time."""
    rows = []
    for (name, own), other in zip(by_part(first).items(), by_part(second).values(), strict=True):
        count = bid_deals if name == BIDS else deals
        gains = [gains_by_deal(each[each.is_marked], count).delivered for each in (own, other)]
        lead = mean_of(gains[0] - gains[1])
        rows.append((name, signed(lead, 2), f"{own.seconds.sum() / other.seconds.sum():.2f}"))
    return markdown_table(("Decisions", "More delivered, a deal", "Times as long"), rows)


def report(checked: dict[str, pd.DataFrame], deals: int, bid_deals: int) -> Iterator[str]:
    for name, decisions in checked.items():
        yield from (
            f"Assuming `{name}`:",
            gain_table(decisions, deals, bid_deals),
            chance_table(decisions),
        )
    first, *others = checked
    for name in others:
        yield f"Assuming `{first}`, compared with assuming `{name}`:"
        yield comparison_table(checked[first], checked[name], deals, bid_deals)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("bot")
@click.option("--opponents", multiple=True, default=[STRANGERS], help="Whom the advice assumes. Repeatable.")
@click.option("--deals", type=click.IntRange(2), default=2000)
@click.option("--bid-deals", type=click.IntRange(0), default=200, help="In so many the bid is checked too.")
@click.option("--samples", type=click.IntRange(1), help="Of the advice, if not its default.")
@click.option("--seed", type=click.IntRange(0), default=1, help="Of the deals.")
@click.option("--jobs", type=click.IntRange(1))
def main(
    bot: str,
    opponents: list[str],
    deals: int,
    bid_deals: int,
    samples: int | None,
    seed: int,
    jobs: int | None,
) -> None:
    try:
        with ExitStack() as stack:
            real = stack.enter_context(make_bot(bot))
            rankers = [
                stack.enter_context(open_ranker(None, each, samples=samples, jobs=1)) for each in opponents
            ]

            def check(number: int, _: int) -> list[list[Decision]]:
                return [check_deal(ranker, real, seed, number, number < bid_deals) for ranker in rankers]

            for ranker in rankers:  # kernels load here, so that no ranking is timed with them
                check_deal(ranker, real, seed, 0, bid_deals > 0)
            progress = stack.enter_context(progress_bar(Phrase("deals")))
            results = list(run_chunks(check, deals, 1, jobs=jobs, progress=progress))
    except (BadInput, Failure) as error:
        raise click.ClickException(str(error)) from None
    checked = {
        name: pd.DataFrame([decision for deal in by_deal for decision in deal])
        for name, by_deal in zip(opponents, zip(*results, strict=True), strict=True)
    }
    named = "an outside program" if real.name.startswith(PROGRAM) else f"`{real.name}`"
    heading = f"`{DEFAULT_BOT}` against two of {named}, seed {seed}. ± is the 95% range."
    click.echo("\n\n".join([heading, *report(checked, deals, min(bid_deals, deals))]))


if __name__ == "__main__":
    main()
