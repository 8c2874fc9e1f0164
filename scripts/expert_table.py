"""Measures how `learned`'s bids fare when experts play all three seats.

    python scripts/expert_table.py [--weights FILE]

The bids and calls are always `learned`'s, and only who plays the cards changes, on the same deals. The
figures are stored beside the weights, where the rest of the program reads them, and printed as Markdown.
"""

from typing import Any, NamedTuple

import click
import numpy as np
from markdown_tables import markdown_table, percent, signed
from numpy.typing import NDArray

from analyzer import BadInput, Failure
from analyzer.bots.expert_shift import (
    CallShift,
    ExpertRate,
    ExpertShift,
    rate_name,
    shift_path,
    shifted_chance,
    write_expert_shift,
)
from analyzer.bots.lineup import Lineup, make_lineup
from analyzer.bots.registry import weights_path
from analyzer.bots.search_bot import SearchBot
from analyzer.bots.training.pricing import bid_with_intent, call_pairs, played_by, seat_margins
from analyzer.cli.terminal.progress import progress_bar
from analyzer.common.arguments import checked_jobs
from analyzer.common.files.writing import check_writable
from analyzer.common.statistics import mean_of, paired_difference
from analyzer.engine.dealing import deal_batch
from analyzer.engine.hopeless import hopeless_hands
from analyzer.engine.policies.weights import SHIPPED, Weights, load_weights, weights_hash
from analyzer.engine.ratings import rate_bids
from analyzer.game.auction import CALLS, DECLARE, PASS, REVEAL
from analyzer.game.batch import Batch, made_bids
from analyzer.game.names import CALL_CODES, TRUMP_ORDER
from analyzer.game.seats import SEATS

DEALT_AT_ONCE = 50_000
HANDS = click.IntRange(min=10)
JUST_SHORT = {DECLARE: (-4, 0), REVEAL: (-8, 0)}  # the gain that `learned` expects of a hand just short
LARGEST_SHIFT, BISECTIONS = 8.0, 40


class Outcome(NamedTuple):  # by hand
    made: NDArray[np.bool_]
    margin: NDArray[np.float64]


class Hands(NamedTuple):
    deals: Batch
    seats: NDArray[np.int64]

    def among(self, chosen: NDArray[Any] | slice) -> "Hands":
        return Hands(self.deals[chosen], self.seats[chosen])

    @property
    def outcome(self) -> Outcome:
        made = made_bids(self.deals)[np.arange(len(self.deals)), self.seats]
        return Outcome(made, seat_margins(self.deals, self.seats))


class Experiment(NamedTuple):
    weights: Weights
    usual: Lineup
    experts: Lineup
    seed: int
    jobs: int

    def among_experts(self, hands: Hands) -> Hands:
        with progress_bar() as progress:
            return Hands(played_by(self.experts, hands.deals, self.jobs, progress), hands.seats)

    def hands_by_premium(self, deals: int) -> list[Hands]:
        """Play the seed's deals at `learned`'s table. Ordinary bids are one a deal, and none is hopeless."""
        found: list[list[Hands]] = [[] for _ in range(CALLS)]
        for first in range(0, deals, DEALT_AT_ONCE):
            batch = deal_batch(self.seed, first, min(DEALT_AT_ONCE, deals - first))
            self.usual.run(batch)
            places, holders = np.arange(len(batch)), batch["holder"].astype(np.int64)
            seats = places % SEATS
            hopeless = hopeless_hands(
                batch["hands"][places, seats], batch["laid"][places, seats], batch["trump"]
            )
            found[PASS].append(Hands(batch, seats).among((seats != holders) & ~hopeless))
            for call in (DECLARE, REVEAL):
                found[call].append(Hands(batch, holders).among(batch["premium"] == call))
        return [
            Hands(*(np.concatenate(parts, dtype=parts[0].dtype) for parts in zip(*each, strict=True)))
            for each in found
        ]


def expert_rate(usual: NDArray[np.bool_], expert: NDArray[np.bool_]) -> ExpertRate:
    """Estimate the experts' rate in all the hands, from the bids that they made in the first few.

    `learned`'s result in the same deal is a control variate (the regression estimator of double sampling).
    """
    paired = usual[: len(expert)]
    slope = np.cov(expert, paired)[0, 1] / (paired.var(ddof=1) or 1)
    rest, whole = mean_of(expert - slope * paired), mean_of(usual)
    rate, se = np.clip(rest.value + slope * whole.value, 0, 1), np.hypot(rest.se, slope * whole.se)
    return ExpertRate(len(usual), int(usual.sum()), len(expert), round(float(rate), 6), round(float(se), 6))


def call_shift(chances: NDArray[np.float64], usual: Outcome, expert: Outcome) -> CallShift:
    """`chances` are what `learned` gives each hand at its own table."""
    made_change = paired_difference(expert.made, usual.made)
    margin_change = paired_difference(expert.margin, usual.margin)
    low, high = -LARGEST_SHIFT, LARGEST_SHIFT
    for _ in range(BISECTIONS):
        middle = (low + high) / 2
        too_low = np.mean(shifted_chance(chances, middle) - chances) < made_change.value
        low, high = (middle, high) if too_low else (low, middle)
    return CallShift(
        hands=len(chances),
        made=int(usual.made.sum()),
        expert_made=int(expert.made.sum()),
        made_change_se=round(float(made_change.se), 6),
        margin=round(float(usual.margin.mean()), 4),
        expert_margin=round(float(expert.margin.mean()), 4),
        margin_change_se=round(float(margin_change.se), 4),
        log_odds_shift=round(low, 4),
        margin_slope=round(float(margin_change.value / np.mean(chances * (1 - chances))), 4),
    )


def measure(
    experiment: Experiment, premium: int, hands: Hands, size: int, size_a_trump: int = 0
) -> tuple[dict[str, ExpertRate], Hands]:
    """Have experts play the first `size` hands, and the first `size_a_trump` of each trump.

    Returns the rates by name, and the first `size` hands as the experts played them.
    """
    groups = {rate_name(premium): (np.arange(len(hands.seats)), size)}
    for trump in TRUMP_ORDER if size_a_trump else ():
        groups[rate_name(premium, trump)] = np.flatnonzero(hands.deals["trump"] == trump), size_a_trump
    for name, (places, wanted) in groups.items():
        if len(places) < wanted:
            raise click.ClickException(f"Only {len(places):,} hands are of the kind {name}. Raise --deals.")
    played = np.unique(np.concatenate([places[:wanted] for places, wanted in groups.values()]))
    expert = experiment.among_experts(hands.among(played))
    usual_made, expert_made, rates = hands.outcome.made, expert.outcome.made, {}
    for name, (places, wanted) in groups.items():
        # A trump counts all its hands that were played, but the whole must keep the usual mix of trumps.
        counted = places[:wanted] if name == rate_name(premium) else np.intersect1d(places, played)
        rates[name] = expert_rate(usual_made[places], expert_made[played.searchsorted(counted)])
    return rates, expert.among(slice(size))


def lower_call_rows(experiment: Experiment, call: int, expert: Hands, size: int) -> list[tuple]:
    """Say what the call gains over the next lower one among experts, who have played the `expert` hands."""

    def row(name: str, called: Hands, lower: Batch) -> tuple:
        lower_margins = experiment.among_experts(Hands(lower, called.seats)).outcome.margin
        gain = paired_difference(called.outcome.margin, lower_margins)
        return name, f"{len(lower):,}", CALL_CODES[call - 1], signed(gain)

    own, weights = expert.among(slice(size)), experiment.weights
    short = call_pairs(weights, experiment.seed + 1, call, JUST_SHORT[call], size)
    return [
        row(f"`learned`'s {CALL_CODES[call]}s", own, bid_with_intent(*own, call - 1, weights)[0]),
        row(
            f"Hands up to {-JUST_SHORT[call][0]} points short of a {CALL_CODES[call]}",
            experiment.among_experts(Hands(short.called, short.seats)),
            short.lower,
        ),
    ]


def rate_table(shift: ExpertShift) -> str:
    rows = []
    for name, each in shift.rates.items():
        premium, _, trump = name.partition("-")
        label = "Ordinary bid" if premium == rate_name(PASS) else premium.capitalize()
        margin = "" if trump or premium == rate_name(PASS) else signed(getattr(shift, premium).margin_change)
        usual = f"{each.hands:,}", percent(each.usual)
        rows.append(
            (
                f"{label} {trump}".strip(),
                *usual,
                f"{each.expert_hands:,}",
                percent(each.among_experts),
                margin,
            )
        )
    headings = ("Bid", "Hands", "Made by `learned`", "Played again", "Made among experts", "Change in margin")
    return markdown_table(headings, rows)


def calibration_table(experiment: Experiment, size: int) -> str:
    """The chance that `learned` gives a hand for its first call, against how often the bid is made."""
    deals = deal_batch(experiment.seed, 0, size)
    experiment.usual.run(deals)
    calls = deals["calls"][:, :SEATS]
    rated = rate_bids(deals, experiment.weights)["chance"]
    chances = np.take_along_axis(rated, calls[..., None], axis=2)[..., 0]
    # One hand a deal, so that the errors are those of independent hands.
    one_each = np.arange(len(deals)), np.arange(len(deals)) % SEATS
    chances, made, calls = chances[one_each], made_bids(deals)[one_each], calls[one_each]
    rows = []
    for call, name in enumerate(CALL_CODES):
        for tens in range(11):
            band = (calls == call) & (np.rint(10 * chances) == tens)
            if band.sum() >= 1000:
                label = f"{name.capitalize()}, rated about {10 * tens}%"
                rows.append(
                    (label, f"{band.sum():,}", f"{chances[band].mean():.1%}", percent(mean_of(made[band])))
                )
    return markdown_table(("Hands", "Count", "Rated", "Made"), rows)


@click.command(help="Plays learned's bids at the expert table, and stores the figures.")
@click.option(
    "--weights",
    "named",
    metavar="FILE",
    default=str(SHIPPED),
    help="The weights to measure, or `released`; by default those that ship with the package.",
)
@click.option("--deals", type=HANDS, default=1_000_000, show_default=True, help="That learned plays.")
@click.option("--ordinary", type=HANDS, default=3000, show_default=True, help="That experts play again.")
@click.option("--declares", type=HANDS, default=10_000, show_default=True)
@click.option("--declares-a-trump", type=HANDS, default=2200, show_default=True, help="At the least.")
@click.option("--reveals", type=HANDS, default=2000, show_default=True)
@click.option(
    "--lower-calls",
    type=click.IntRange(min=0),
    default=0,
    help="Also play this many hands of each call, and of those just short of it, with the next lower call.",
)
@click.option(
    "--calibration",
    type=click.IntRange(min=0),
    default=0,
    help="Also check learned's own chances of making on this many deals.",
)
@click.option("--samples", type=click.IntRange(min=1), default=100, show_default=True, help="Of search.")
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--jobs", type=int)
def main(
    named: str,
    deals: int,
    ordinary: int,
    declares: int,
    declares_a_trump: int,
    reveals: int,
    lower_calls: int,
    calibration: int,
    samples: int,
    seed: int,
    jobs: int | None,
) -> None:
    try:
        path = weights_path(named)
        weights = load_weights(path)
        check_writable(shift_path(path))
    except (BadInput, Failure) as error:
        raise click.ClickException(str(error)) from None
    expert = SearchBot(f"search:samples={samples}", weights, samples)
    usual = make_lineup([f"learned:weights={path}"])
    experiment = Experiment(weights, usual, make_lineup(expert), seed, checked_jobs(jobs))
    found = experiment.hands_by_premium(deals)
    rates, shifts, gains = measure(experiment, PASS, found[PASS], ordinary)[0], [], []
    for call, size, size_a_trump in ((DECLARE, declares, declares_a_trump), (REVEAL, reveals, 0)):
        call_rates, played = measure(experiment, call, found[call], size, size_a_trump)
        rates |= call_rates
        chances = rate_bids(played.deals, weights)["chance"][np.arange(size), played.seats, call]
        shifts.append(call_shift(chances, found[call].among(slice(size)).outcome, played.outcome))
        gains += lower_call_rows(experiment, call, played, lower_calls) if lower_calls else []
    shift = ExpertShift(weights_hash(weights), expert.name, seed, shifts[0], shifts[1], rates)
    write_expert_shift(shift_path(path), shift)
    click.echo(f"Weights {shift.weights}, seed {seed}, expert `{shift.expert}`.\n\n{rate_table(shift)}\n")
    if gains:
        click.echo(
            markdown_table(("At the expert table", "Hands", "Compared with", "Gain in margin"), gains) + "\n"
        )
    if calibration:
        click.echo(calibration_table(experiment, calibration) + "\n")
    click.echo(f"Stored in {shift_path(path)}.", err=True)


if __name__ == "__main__":
    main()
