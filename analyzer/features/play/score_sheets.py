"""The score of a finished deal, with its reasons, and of the match so far."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from analyzer.analysis.sessions.match_session import PERSON, MatchSession, makers_in
from analyzer.common import terms
from analyzer.common.language import Phrase
from analyzer.features.play.screens import GAP, SCORE, WON, heading, name_at, trick_text
from analyzer.game.auction import PASS
from analyzer.game.deal import bids_of, points_of
from analyzer.game.history import tricks_of
from analyzer.game.match import seat_of, winners
from analyzer.game.record import Record
from analyzer.game.scoring import PREMIUM_STEP, bid_bonus, premium_bonus
from analyzer.game.seats import SEATS
from analyzer.output.card_text import bid_text, coloured, trump_title
from analyzer.output.tables import new_table

DEAL_OVER = Phrase("Deal {number} is over", "第{number}ラウンドの結果")
FINAL_TRICK = Phrase("Last trick", "最後のトリック")
EXACT, PREMIUM = Phrase("Exact", "成功点"), Phrase("Premium", "プレミアム点")
BONUSES = (
    Phrase("A point a trick. Nobody made their bid.", "1トリック1点。ビッドに成功した人はいません。"),
    Phrase(
        "A point a trick. One player made their bid exactly, and gets 30.",
        "1トリック1点。ビッド成功は1人だけなので、成功点は30点です。",
    ),
    Phrase(
        "A point a trick. Two players made their bids exactly, and get 20 each.",
        "1トリック1点。ビッド成功は2人なので、成功点は20点ずつです。",
    ),
    Phrase(
        "A point a trick. All three made their bids exactly, and get 10 each.",
        "1トリック1点。3人ともビッド成功なので、成功点は10点ずつです。",
    ),
)
PREMIUM_MADE = Phrase(
    "{name} made the {call}, for {points} more.", "{name}の{call}は成功で、さらに{points}点です。"
)
PREMIUM_MISSED = Phrase(
    "{name} missed the {call}, so each of the other two gets {points}.",
    "{name}の{call}は失敗で、ほかの2人に{points}点ずつ入ります。",
)
NEXT_TRUMP = Phrase(
    "Bids made: {makers}. That sets the next deal's trump. {trump}.",
    "成功した人数（{makers}人）で次の切り札が決まります。{trump}",
)
SHEET, MATCH_OVER = Phrase("Score sheet", "得点表"), Phrase("The match is over", "マッチ終了")
TOTAL = Phrase("Total", "合計")
YOU_WIN = Phrase("You win the match!", "あなたの勝ちです！")
WINS, TIE = (
    Phrase("{names} wins the match.", "{names}の勝ちです。"),
    Phrase("A tie: {names}.", "{names}の同点優勝です。"),
)


def deal_sheet(session: MatchSession) -> Iterator[RenderableType]:
    """For the deal that has just ended, when all bid cards are turned up."""
    record = session.finished[-1]
    (_, holder, premium, _), won, bids = record.auction, record.deal.table.won, bids_of(record.deal)
    yield from ("", heading(DEAL_OVER(number=session.number + 1)))
    yield from (coloured(FINAL_TRICK() + GAP + trick_text(record, tricks_of(record)[-1])), "")
    premiums = [PREMIUM()] * record.premiums
    table = new_table(terms.PLAYER(), terms.BID(), WON(), EXACT(), *premiums, terms.POINTS(), SCORE(), left=2)
    table.collapse_padding = True
    for player, total in enumerate(session.totals):
        seat = seat_of(player, session.number)
        bonuses = [bid_bonus(won, bids, seat), premium_bonus(won, bids, holder, premium, seat)]
        parts = [f"+{bonus}" if bonus else "-" for bonus in bonuses[: 1 + record.premiums]]
        figures = (won[seat], *parts, points_of(record.deal)[seat], total)
        table.add_row(name_at(record, seat), coloured(bid_text(record.laid[seat])), *map(str, figures))
    yield table
    yield from ("", *_reasons(record))
    makers = makers_in(record)
    if not session.is_over and (trump := session.terms.rules.next_trump(makers)) is not None:
        yield coloured(NEXT_TRUMP(makers=makers, trump=trump_title(trump)))


def match_sheet(session: MatchSession) -> Iterator[RenderableType]:
    names = [name_at(session.view, seat_of(player, session.number)) for player in range(SEATS)]
    table = new_table(terms.DEAL(), *names)
    for number, points in enumerate(session.points, start=1):
        table.add_row(str(number), *map(str, points))
    table.add_row(TOTAL(), *map(str, session.totals), style="bold")
    yield from ("", heading(MATCH_OVER() if session.is_over else SHEET()), table)
    if session.is_over:
        best = winners(session.totals)
        result = YOU_WIN if best == [PERSON] else WINS if len(best) == 1 else TIE
        yield from ("", Text(result(names=terms.comma_separated(names[player] for player in best)), "bold"))


def _reasons(record: Record) -> Iterator[str]:
    yield BONUSES[makers_in(record)]()
    _, holder, premium, _ = record.auction
    if premium != PASS:
        made = record.deal.table.won[holder] == bids_of(record.deal)[holder]
        yield (PREMIUM_MADE if made else PREMIUM_MISSED)(
            name=name_at(record, holder), call=terms.CALL_NAMES[premium](), points=PREMIUM_STEP * premium
        )
