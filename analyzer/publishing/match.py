"""Matches in words and tables."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from analyzer.game.match import MatchRules
from analyzer.game.names import trump_text
from analyzer.game.seats import SEATS
from analyzer.publishing.numbers import interval_text, percent, signed
from analyzer.publishing.simulation.success_tables import success_tables
from analyzer.publishing.stamp import game_text, stamp_text
from analyzer.publishing.tables import new_table
from analyzer.running.simulation.plan import bots_text
from analyzer.studies.matches.match import Matches
from analyzer.studies.matches.organiser import FIRST_DEALER, DealsNeeded, deals_needed, first_dealer_edge
from analyzer.studies.statistics import THIN
from analyzer.text.phrases import Phrase
from analyzer.text.typed import printable
from analyzer.text.words import INTERVAL, PLAYER

TITLE = Phrase(
    "Ninety-Nine: {count:,} matches {ending}, {rules}", "ナインティナイン: {ending} {count:,} 回、{rules}"
)
OF_LENGTH = Phrase("of {length:,} deals", "{length:,} ディールのマッチ")
TO_TARGET = Phrase("to {target:,} points", "{target:,} 点先取のマッチ")
FIRST_TRUMP = Phrase("starting with {trump}", "最初は{trump}")
UNFINISHED = Phrase(
    "Unfinished: these are the matches played so far.", "未完了: ここまでに終わったマッチの結果です。"
)

BOT, WINS = Phrase("Bot", "ボット"), Phrase("Wins", "勝ち数")
WON, MEAN_TOTAL = Phrase("Won %", "勝率 %"), Phrase("Mean total", "平均合計点")
DEALS_FIRST = Phrase("{player} (deals first)", "{player}（最初のディーラー）")
TIES = Phrase("A tied match is shared.", "同点のマッチは勝ちを分け合います。")

TOO_FEW = Phrase(
    "With under {thin} matches, no conclusions are drawn.", "マッチが{thin}回未満のため、結論は出しません。"
)
LASTS = Phrase(
    "A game to {target:,} lasts {mean:.2f} deals on average (95% range {low:.2f}–{high:.2f}). "
    "At least nine in ten last {least} to {most} deals.",
    "{target:,} 点先取のマッチは平均 {mean:.2f} ディールです（95%区間 {low:.2f}–{high:.2f}）。"
    "9割以上が {least}〜{most} ディールで終わります。",
)
DEALER = Phrase(
    "{verdict} The first dealer's share of the wins, less a third, is {edge} points of percent "
    "(95% range {low} to {high}).",
    "{verdict}勝率と3分の1との差は {edge} ポイントです（95%区間 {low}〜{high}）。",
)
DEALER_LOSES = Phrase("The first dealer is at a disadvantage.", "最初のディーラーは不利です。")
DEALER_GAINS = Phrase("The first dealer has an advantage.", "最初のディーラーは有利です。")
DEALER_LEVEL = Phrase(
    "These matches cannot tell whether dealing first matters: the difference is under three standard errors.",
    "最初のディーラーが有利か不利かは、この回数ではわかりません（差は標準誤差の3倍未満です）。",
)
NEEDS = Phrase(
    "Player {player} wins four matches in five if they last {deals} deals or more "
    "(95% range {low} to {high}).",
    "プレイヤー{player}が5回に4回勝つには {deals} ディール以上必要です（95%区間 {low}〜{high}）。",
)
OVER = Phrase("over {longest:,}", "{longest:,} 超")
NEEDS_MORE = Phrase(
    "Nobody wins four matches in five at this length. For the length that it takes, raise --length.",
    "この長さでは、5回に4回勝つプレイヤーはいません。必要な長さを調べるには --length を増やしてください。",
)
ALL_HANDS = Phrase("The hands of all {deals:,} deals", "全 {deals:,} ディールの成績")


def match_blocks(matches: Matches, *, detail: bool = False) -> Iterator[RenderableType]:
    """What `match` prints."""
    rules = matches.rules
    ending = OF_LENGTH(length=rules.length) if rules.length else TO_TARGET(target=rules.target)
    yield Text(TITLE(count=matches.count, ending=ending, rules=_rules_text(rules)), "bold")
    yield stamp_text(bots_text(matches.bots), matches.seed, matches.weights)
    if not matches.complete:
        yield Text(UNFINISHED(), "bold")
    yield from ("", _players(matches), "", TIES())
    yield from _answers(matches)
    yield from ("", Text(ALL_HANDS(deals=matches.deals), "bold"))
    yield from success_tables(matches.pool, matches.bots, premiums=rules.premiums, detail=detail)


def _rules_text(rules: MatchRules) -> str:
    first = [] if rules.first_trump is None else [FIRST_TRUMP(trump=trump_text(rules.first_trump))]
    return game_text(rules.premiums, rules.rules, *first)


def _players(matches: Matches) -> Table:
    table = new_table(*(heading() for heading in (PLAYER, BOT, WINS, WON, INTERVAL, MEAN_TOTAL)), left=2)
    for player in range(SEATS):
        wins = matches.sums.wins[player]
        table.add_row(
            DEALS_FIRST(player=player + 1) if player == FIRST_DEALER else str(player + 1),
            printable(matches.bots[player]),
            f"{wins.total:,.1f}",
            percent(wins.rate.value) if matches.count >= THIN else "-",
            interval_text(wins.rate.low, wins.rate.high),
            f"{matches.sums.points[player].mean.value:,.1f}",
        )
    return table


def _answers(matches: Matches) -> Iterator[str]:
    """Those of the organiser's questions that these matches bear on."""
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


def length_text(matches: Matches) -> str:
    length, least, most = matches.length, matches.length_at(0.05), matches.length_at(0.95)
    return LASTS(
        target=matches.rules.target,
        mean=length.value,
        low=length.low,
        high=length.high,
        least=least,
        most=most,
    )


def dealer_text(matches: Matches) -> str:
    edge = first_dealer_edge(matches)
    verdict = (DEALER_LOSES if edge.value < 0 else DEALER_GAINS) if edge.is_clear else DEALER_LEVEL
    value, low, high = (signed(100 * share) for share in (edge.value, edge.low, edge.high))
    return DEALER(verdict=verdict(), edge=value, low=low, high=high)


def _needed_text(player: int, needed: DealsNeeded) -> str:
    if needed.deals is None:
        return NEEDS_MORE()
    high = needed.high or OVER(longest=needed.longest)
    return NEEDS(player=player + 1, deals=needed.deals, low=needed.low, high=high)
