"""What `match` prints: its tables and sentences, and its CSV rows."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from analyzer.bots.provenance import stamp_text
from analyzer.cli.screens.success_tables import success_tables
from analyzer.cli.terminal.tables import new_table
from analyzer.common.language import Phrase, _
from analyzer.common.numbers import interval_text, percent
from analyzer.common.statistics import THIN
from analyzer.common.terms import INTERVAL, PLAYER
from analyzer.common.user_text import printable
from analyzer.game.names import trump_text
from analyzer.game.rules import CLASSIC, Rules
from analyzer.game.rules_writing import rules_text, with_rules_column
from analyzer.game.seats import SEATS
from analyzer.study.matches.luck_and_skill import FIRST_DEALER, DealsNeeded, deals_needed
from analyzer.study.matches.match import Matches
from analyzer.study.matches.wording import TOO_FEW, dealer_text, ending_text, length_text
from analyzer.study.simulation.plan import bots_text

TITLE = Phrase(
    "Ninety-Nine: {count:,} match {ending}, {rules}", "Ninety-Nine: {count:,} matches {ending}, {rules}"
)

BOT, WINS = Phrase("Bot"), Phrase("Wins")
WON, MEAN_TOTAL = Phrase("Won %"), Phrase("Mean total")

NEEDS = Phrase(
    "Player {player} wins four matches in five if they last {count} deal or more (95% range {low} to "
    "{high}).",
    "Player {player} wins four matches in five if they last {count} deals or more (95% range {low} to "
    "{high}).",
)
OVER = Phrase("over {longest:,}")
NEEDS_MORE = Phrase(
    "Nobody wins four matches in five at this length. For the length that it takes, raise --length."
)
ALL_HANDS = Phrase("The hands of the {count:,} deal played", "The hands of the {count:,} deals played")


def match_blocks(matches: Matches, *, detail: bool = False) -> Iterator[RenderableType]:
    """Yield the blocks of the table format."""
    rules = matches.rules
    yield Text(TITLE(count=matches.count, ending=ending_text(rules), rules=_rules_text(rules)), "bold")
    yield stamp_text(bots_text(matches.bots), matches.seed, matches.weights)
    if not matches.complete:
        yield Text(_("Unfinished: these are the matches played so far."), "bold")
    yield from ("", _players_table(matches), "", _("A tied match is shared."))
    yield from _answers(matches)
    yield from ("", Text(ALL_HANDS(count=matches.deals), "bold"))
    hopeless = matches.sums.tallies.hopeless_count
    yield from success_tables(
        matches.pool, matches.bots, hopeless=hopeless, premiums=rules.premiums, detail=detail
    )


def player_rows(matches: Matches) -> Iterator[dict[str, Any]]:
    """Yield a CSV row for each player, with every JSON field except `rows`."""
    fields = with_rules_column(matches.to_json(), matches.rules)
    del fields["rows"], fields["bots"]
    for player, bot in enumerate(matches.bots):
        own = {name: value[player] for name, value in fields.items() if isinstance(value, list)}
        yield {"player": player + 1, "bot": bot, **own} | fields | own


def _rules_text(rules: Rules) -> str:
    first = [] if rules.base == CLASSIC else [_("starting with {trump}", trump=trump_text(rules.first_trump))]
    return rules_text(rules, *first)


def _players_table(matches: Matches) -> Table:
    table = new_table(*(heading() for heading in (PLAYER, BOT, WINS, WON, INTERVAL, MEAN_TOTAL)), left=2)
    for player in range(SEATS):
        wins = matches.sums.wins[player]
        table.add_row(
            _("{player} (deals first)", player=player + 1) if player == FIRST_DEALER else str(player + 1),
            printable(matches.bots[player]),
            f"{wins.total:,.1f}",
            percent(wins.rate.value) if matches.count >= THIN else "-",
            interval_text(wins.rate.low, wins.rate.high),
            f"{matches.sums.points[player].mean.value:,.1f}",
        )
    return table


def _answers(matches: Matches) -> Iterator[str]:
    """Answer the organiser's questions that these matches have evidence for."""
    if matches.count < THIN:
        yield TOO_FEW(thin=THIN)
        return
    if matches.rules.target:
        yield length_text(matches)
    if len(set(matches.bots)) == 1:
        yield dealer_text(matches)
    elif matches.rules.length:
        best = int(matches.sums.wins.total.argmax())
        yield _needed_text(best, deals_needed(matches.sums.leads[:, best]))


def _needed_text(player: int, needed: DealsNeeded) -> str:
    if needed.deals is None:
        return NEEDS_MORE()
    high = needed.high or OVER(longest=needed.longest)
    return NEEDS(player=player + 1, count=needed.deals, low=needed.low, high=high)
