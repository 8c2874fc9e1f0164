"""Measures how far `review` can be trusted, and prints the results as Markdown."""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice

import click
from markdown_tables import markdown_table, signed

from analyzer.bots.levels import LEVELS
from analyzer.bots.lineup import make_lineup
from analyzer.bots.registry import DEFAULT_BOT
from analyzer.common.statistics import mean_of, paired_difference
from analyzer.engine.dealing import deal_batch
from analyzer.game.auction import PASS
from analyzer.game.batch import record_of, twice_margins
from analyzer.game.cards import NINE, rank_of, suit_of
from analyzer.game.forgotten import ANY_FORGOTTEN, forgotten_card
from analyzer.game.history import moments_of, tricks_of
from analyzer.game.record import Record
from analyzer.game.record_checks import check_record
from analyzer.game.seats import SEATS
from analyzer.ranking.choices import has_no_choice
from analyzer.ranking.grading import FAULTS, Verdict, review_choice, review_deal
from analyzer.ranking.ranker import Ranker
from analyzer.ranking.warm_up import warm_up

CHECKS = ("levels", "forgotten", "expert")
EARLY_TRICKS = 4  # cards are forgotten in these, so that most decisions come after them
PERSON = "heuristic"  # a player who makes enough mistakes to compare


def played(bot: str, seed: int, number: int) -> tuple[Record, int]:
    """Return a deal with the bot in one seat against two of `learned`, as that seat saw it, and the seat."""
    batch, seat = deal_batch(seed, number, 1), number % SEATS
    make_lineup([bot if each == seat else DEFAULT_BOT for each in range(SEATS)]).run(batch)
    return record_of(batch[0]).seen_by(seat), seat


def loss_of(verdicts: Iterator[Verdict]) -> float:
    return sum(verdict.loss.value for verdict in verdicts)


def loss_by_level(deals: int, ranker: Ranker) -> Iterator[str]:
    yield f"Each level played the same {deals} deals against two of `learned`, at {ranker.samples} samples.\n"
    above, rows = None, []
    for name, level in LEVELS.items():
        losses = [
            loss_of(review_deal(ranker, *played(level.bot, ranker.seed, each))) for each in range(deals)
        ]
        step = signed(paired_difference(above, losses), 1) if above else ""
        rows.append((name, signed(mean_of(losses), 1).removeprefix("+"), step))
        above = losses
    yield markdown_table(("Level", "Loss a deal", "Less than the level above by"), rows)


def expert_calls(deals: int, ranker: Ranker) -> Iterator[str]:
    """Count the expert's premium bids that a review marks down, and measure what they are worth to it.

    Each such deal is played again with `learned`'s bid cards and call, and the expert still plays the cards.
    """
    expert, usual = LEVELS["expert"].bot, make_lineup(DEFAULT_BOT)
    called, gains = 0, []
    for number in range(deals):
        own, other = (deal_batch(ranker.seed, number, 1) for _ in range(2))
        seat = number % SEATS
        lineup = make_lineup([expert if each == seat else DEFAULT_BOT for each in range(SEATS)])
        lineup.bid(own)
        if own["calls"][0, seat] <= PASS:
            continue
        called += 1
        lineup.play(own)
        bid_and_call = islice(review_deal(ranker, record_of(own[0]).seen_by(seat), seat), 2)
        if any(verdict.grade in FAULTS for verdict in bid_and_call):
            usual.bid(other)
            lineup.play(other)
            gains.append((twice_margins(own) - twice_margins(other))[0, seat] / 2)
    yield (
        f"In {deals:,} deals against two of `learned`, `{expert}` declared or revealed {called:,} times, and "
        f"a review marked the bid or the call of {len(gains):,} as a fault."
    )
    if len(gains) > 1:
        yield f"On average, those gained {signed(mean_of(gains), 1)} of margin over `learned`'s bid and call."


def with_two_forgotten(view: Record) -> Record | None:
    """Forget the rank of the first small losing card, and all of the second. None if there are not two."""
    tricks = tricks_of(view)[:EARLY_TRICKS]
    followers = (move for trick in tricks for move in trick.moves[1:] if move.seat != trick.winner)
    small = [card for seat, card in followers if not view.hands[seat] and rank_of(card) <= NINE]
    if len(small) < 2:
        return None
    vague = {small[0]: forgotten_card(suit_of(small[0])), small[1]: ANY_FORGOTTEN}
    return check_record(replace(view, play=tuple(vague.get(card, card) for card in view.play)))


def forgotten_cards(deals: int, ranker: Ranker) -> Iterator[str]:
    """Compare the grades with those of the whole deal, and with those that only another seed gives."""
    views = (played(PERSON, ranker.seed, number)[0] for number in count())
    pairs = ((view, vague) for view in views if (vague := with_two_forgotten(view)))
    reseeded = replace(ranker, seed=ranker.seed + 1)
    verdicts: list[tuple[Verdict, Verdict, Verdict]] = []
    for view, vague in islice(pairs, deals):
        assert view.seat is not None
        moments = zip(moments_of(view, view.seat), moments_of(vague, view.seat), strict=True)
        for (known, card), (guessed, _) in moments:
            if known.play != guessed.play and not has_no_choice(known):
                reviews = ((ranker, known), (ranker, guessed), (reseeded, known))
                whole, partly, again = (review_choice(by, position, card) for by, position in reviews)
                verdicts.append((whole, partly, again))
    faults = sum(whole.grade in FAULTS for whole, _, _ in verdicts)
    yield (
        f"In {deals} deals played by `{PERSON}`, two small cards of the first {EARLY_TRICKS} tricks were "
        f"forgotten, one as `Hx` and one as `?`. {len(verdicts)} real choices came after one, and {faults} "
        "were faults.\n"
    )
    rows = []
    for place, name in ((1, "Two cards forgotten"), (2, "Another seed")):
        steps = [abs(severity(each[0]) - severity(each[place])) for each in verdicts]
        change = mean_of([abs(each[0].loss.value - each[place].loss.value) for each in verdicts])
        rows.append(
            (
                name,
                *(steps.count(step) for step in (0, 1)),
                sum(step > 1 for step in steps),
                signed(change, 2)[1:],
            )
        )
    yield markdown_table(
        ("Against the whole deal", "Same grade", "One apart", "Further", "Change in loss"), rows
    )
    luck = mean_of([luck_in_loss(whole, again) for whole, _, again in verdicts])
    yield f"\nA loss exceeds the same two choices' difference under the other seed by {signed(luck, 2)}."


def severity(verdict: Verdict) -> int:
    """Return 0 for a choice that is no fault, and 1 to 3 for an inaccuracy, a mistake and a blunder."""
    return list(FAULTS).index(verdict.grade) + 1 if verdict.grade in FAULTS else 0


def luck_in_loss(verdict: Verdict, fresh: Verdict) -> float:
    """Return how much of a loss was luck, by pricing the same two choices on fresh samples."""
    best, own = (fresh.ranking.candidate(each.choice) for each in (verdict.best, verdict.played))
    return verdict.loss.value - (best.margin.value - own.margin.value)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--only", type=click.Choice(CHECKS), multiple=True, default=CHECKS, help="Repeatable.")
@click.option("--deals", type=click.IntRange(2), default=18, help="Deals reviewed for each level.")
@click.option("--samples", type=click.IntRange(100), default=300, help="For levels.")
@click.option("--forgotten-deals", type=click.IntRange(2), default=20, help="At the default samples.")
@click.option("--expert-deals", type=click.IntRange(1), default=3000, help="At the default samples.")
@click.option("--seed", type=click.IntRange(0), default=1)
@click.option("--jobs", type=click.IntRange(1))
def main(only: tuple[str, ...], samples: int, seed: int, jobs: int | None, **sizes: int) -> None:
    warm_up(LEVELS)
    usual = Ranker(seed=seed, jobs=jobs)
    quick = replace(usual, samples=samples)
    print(f"Weights {usual.weights}, seed {seed}; ± is the 95% range.")
    checks = {
        "levels": loss_by_level(sizes["deals"], quick),
        "forgotten": forgotten_cards(sizes["forgotten_deals"], usual),
        "expert": expert_calls(sizes["expert_deals"], usual),
    }
    for name in only:
        began = time.process_time()
        print("", *checks[name], sep="\n", flush=True)
        click.echo(f"({time.process_time() - began:.0f} CPU seconds)", err=True)


if __name__ == "__main__":
    main()
