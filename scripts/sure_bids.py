"""Checks that a bot bids and makes its certain bids, and searches for sure bids that it throws away.

    python scripts/sure_bids.py --bot learned --show 10

The certain nines and zeros are found among rare hands like those of training. The search uses the solver on
ordinary deals, and --show prints what it finds as deal records, which `advise` and `solve` read.
"""

import json
from collections import Counter
from dataclasses import replace

import click
import numpy as np
from markdown_tables import markdown_table
from numpy.typing import NDArray

from analyzer.bots.lineup import Lineup, make_lineup
from analyzer.bots.training.rare_hands import rare_deals
from analyzer.bots.training.sure_bids import thrown_bids
from analyzer.engine.dealing import deal_batch
from analyzer.engine.policies.certain_bids import certain_lay
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.batch import Batch, force_calls, made_bids, record_of
from analyzer.game.cards import TRICKS, bid_of
from analyzer.game.names import CALL_CODES, card_code, card_codes
from analyzer.game.play import BidView
from analyzer.game.record_json import record_to_json
from analyzer.game.scoring import CLASSIC_SCORING
from analyzer.game.seats import NOBODY, SEATS


def certain_rows(lineup: Lineup, deals: Batch, seats: NDArray[np.int64]) -> list[tuple[str, ...]]:
    views = map(
        BidView,
        deals["hands"][np.arange(len(deals)), seats].tolist(),
        deals["trump"].tolist(),
        seats.tolist(),
        [True] * len(deals),
        [CLASSIC_SCORING] * len(deals),
    )
    lays = np.array([certain_lay(view) for view in views])
    bids, rows = np.array([bid_of(laid) if laid else -1 for laid in lays.tolist()]), []
    for bid in (TRICKS, 0):
        chosen = bids == bid
        free, hands = deals[chosen], (np.arange(chosen.sum()), seats[chosen])
        lineup.run(free)
        shares = [free["bids"][hands] == bid]
        for call in (PASS, DECLARE, REVEAL):
            forced = deals[chosen]
            forced["laid"][hands] = lays[chosen]
            if call == PASS:  # the others may still call
                forced["intent"][hands] = PASS
            else:
                force_calls(forced, seats[chosen], call)
            lineup.run(forced)
            shares.append(made_bids(forced)[hands])
        rows.append((str(bid), f"{chosen.sum():,}", *(f"{share.mean():.1%}" for share in shares)))
    return rows


def part_of(deal: np.void, seat: int) -> str:
    if deal["holder"] == NOBODY:
        return "No premium"
    return f"{'Holds' if deal['holder'] == seat else 'Defends'} a {CALL_CODES[deal['premium']]}"


def search_report(lineup: Lineup, deals: Batch, show: int) -> str:
    lineup.run(deals)
    thrown = thrown_bids(deals)
    hands = Counter(part_of(deal, seat) for deal in deals for seat in range(SEATS))
    counts = Counter(part_of(deals[each["deal"]], each["seat"]) for each in thrown)
    rows = [
        (part, f"{size:,}", str(counts[part]), f"{counts[part] / size:.2%}")
        for part, size in sorted(hands.items())
    ]
    lines = [markdown_table(("The seat's part", "Hands", "Sure bids thrown away", "Share"), rows)]
    for deal, _, place, sure in thrown[:show].tolist():
        record = record_of(deals[deal])
        lines.append(f"\nIt played {card_code(record.play[place])}, and not {' or '.join(card_codes(sure))}:")
        lines.append(json.dumps(record_to_json(replace(record, play=record.play[:place]))))
    return "\n".join(lines)


@click.command(help="Checks a bot's certain bids, and prints Markdown tables.")
@click.option("--bot", default="learned", show_default=True)
@click.option("--rare", type=click.IntRange(min=1000), default=100_000, show_default=True, help="Rare hands.")
@click.option("--deals", type=click.IntRange(min=1), default=20_000, show_default=True, help="To search.")
@click.option("--show", type=click.IntRange(min=0), default=0, help="Print this many of the positions found.")
@click.option("--seed", type=click.IntRange(min=0), default=1, show_default=True)
def main(bot: str, rare: int, deals: int, show: int, seed: int) -> None:
    headings = ("Certain of", "Hands", "Bids it", "Made after a pass", "Made declared", "Made revealed")
    with make_lineup(bot) as lineup:
        rows = certain_rows(lineup, *rare_deals(np.random.default_rng(seed), rare))
        click.echo(markdown_table(headings, rows) + "\n")
        click.echo(search_report(lineup, deal_batch(seed, 0, deals), show))


if __name__ == "__main__":
    main()
