"""The crib sheet in words: one page to take to the table."""

import numpy as np

from analyzer.analysis.hands.choice_trials import LEADER
from analyzer.common.language import Phrase
from analyzer.common.terms import CALL_NAMES
from analyzer.features.report.article.blocks import (
    Block,
    NamedFigure,
    Section,
    TextTable,
    Tip,
    Tips,
    results_table,
)
from analyzer.features.report.article.hands import example_blocks, example_of
from analyzer.features.report.estimates import mean, rate, trumps_to_declare
from analyzer.features.report.experiments.calls import PREMIUMS
from analyzer.features.report.experiments.crib import FIRST_GUESS, POINTS_A_TRICK, SAFETIES, follow_crib
from analyzer.features.report.experiments.crib_trials import CRIB, crib_of
from analyzer.features.report.experiments.evidence import Evidence, Sums
from analyzer.features.report.figures.calls import LEAST_RISK, WITH_TRUMP
from analyzer.features.report.figures.cards import KINDS
from analyzer.features.report.wording import points_text, rate_text, sentences
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.game.cards import RANKS
from analyzer.game.names import RANK_TEXTS
from analyzer.output.card_text import NO_TRUMP_TITLE
from analyzer.output.drawing.readings import Unit

ROUGH_UNDER = 20_000  # deals in a stage

TITLE = Phrase("A crib sheet for the table", "卓で使える早見表")
ROUGH = Phrase(
    "This sheet was fitted to only {deals:,} {deals:deal|deals}, so its numbers are rough. Raise --deals "
    "before you use it.",
    "この表は{deals:,}ラウンドだけから求めたもので、数値は粗いものです。"
    "実戦で使うなら --deals を増やしてください。",
)
COUNT = Phrase("Count your tricks.", "トリック数を見積もる。")
COUNT_HOW = Phrase(
    "Try three cards to lay, and add up the points below for the other nine. Divide by {points} and round: "
    "that is what they should bid.",
    "伏せる3枚を仮に選び、残りの9枚について下の点数を足します。{points}で割って四捨五入した数が、"
    "ビッドの目安です。",
)
LAY = Phrase("Lay to match, as safely as you can.", "ビッドが合う3枚を、安全に伏せる。")
LAY_HOW = Phrase(
    "The three cards should show that bid (♦ 0, ♠ 1, ♥ 2, ♣ 3), or come as near as they can. Of the ways "
    "that fit, keep the most safety: one for each trump, each ace, each six and each side void. The ace or "
    "six of trumps counts twice.",
    "3枚のスートの合計（♦0、♠1、♥2、♣3）がその数になる形を探します。なければいちばん近い形で。"
    "候補が複数あれば、残す9枚の「安全度」が高いものを選びます。切り札、A、6、"
    "サイドのボイドを1つにつき1と数えます（切り札のAと6は2）。",
)
DECLARE_STEP = Phrase("Declare on safety.", "安全度が高ければデクレア。")
LIMITS = (
    Phrase("With a trump suit, it takes {safety} or more.", "切り札のあるラウンドは{safety}以上。"),
    Phrase("At no trump, {safety} or more.", "ノートランプは{safety}以上。"),
)
NO_LIMITS = (
    Phrase(
        "With a trump suit, no count was found to be enough.",
        "切り札のあるラウンドでは、得になる基準が見つかりませんでした。",
    ),
    Phrase(
        "At no trump, no count was found to be enough.",
        "ノートランプでは、得になる基準が見つかりませんでした。",
    ),
)
STRICTER = Phrase(
    "This is stricter than the rule of {trumps} trumps, which presumes a well-judged bid. Once you trust "
    "your own, use that rule.",
    "早見表のビッドは粗いぶん、基準は「切り札{trumps}枚」より厳しめです。自分のビッドに自信がついたら、"
    "そちらに切り替えましょう。",
)
REVEAL_STEP = Phrase("Reveal a safe zero.", "安全なビッド0はリビール。")
REVEAL_HOW = Phrase(
    "This comes before all else: lay ♦♦♦ if that leaves no trump, and every suit no higher than 6, 8, 10, "
    "Q, A from the bottom.",
    "♦♦♦を伏せると切り札が残らず、どのスートも下から 6・8・10・Q・A 以下に収まるなら、"
    "ほかの候補より優先します。",
)
CARD, TRICK_POINTS = Phrase("Card kept", "残す札"), Phrase("Points", "点数")
KIND_NAMES = {
    "high-trump": Phrase("Trump A, K, Q", "切り札の A・K・Q"),
    "low-trump": Phrase("Any other trump", "そのほかの切り札"),
    "side-ace": Phrase("Side A", "サイドの A"),
    "side-king": Phrase("Side K", "サイドの K"),
    "no-trump-ace": Phrase("A at no trump", "ノートランプの A"),
    "no-trump-king": Phrase("K at no trump", "ノートランプの K"),
    "six-or-seven": Phrase("7 or 6, unless a trump", "切り札以外の 7・6"),
}
OTHERS = Phrase(
    "Other cards count nothing. The joker counts as the turn-up.",
    "表にない札は0点。ジョーカーはめくり札として数えます。",
)
PRICE = Phrase(
    "Simplicity has a price. Bidding by this sheet costs {cost} a deal against the bot's own judgment, and "
    "makes {made} of its bids to the bot's {bot_made}.",
    "簡単なぶん、代償もあります。この表どおりにビッドすると、ボット自身の判断より1ラウンドあたり{cost}の損。"
    "成功率は、ボットの{bot_made}に対して{made}です。",
)
NO_PRICE = Phrase(
    "In these deals the sheet was not clearly worse than the bot's own bids.",
    "今回の測定では、この表がボット自身のビッドに劣るとはいえませんでした。",
)
EXAMPLE = Phrase(
    "The nine cards kept count {points}, which gives the bid, and their safety is {safety}. The declare is "
    "made {made} of the time, and gains {gain} over passing.",
    "残す9枚は{points}点でビッドと合い、安全度は{safety}。デクレアは{made}成功し、パスより{gain}の得です。",
)
METHOD = Phrase(
    "The points were chosen to give the best lays, by the bot's estimates, on one set of hands. The limits "
    "for declaring were fitted on a second set, and the sheet was priced on a third. The bot plays the "
    "cards throughout. The example is a hand on which the sheet and the full analysis agree, which they "
    "often do not.",
    "点数は、ボットの評価で最も良い伏せ方になるように決めました。デクレアの基準は別のラウンドで決め、"
    "成績はさらに別のラウンドで測っています。カードのプレイはどれもボットです。"
    "例題は早見表と詳しい分析の答えが一致する手で、いつも一致するわけではありません。",
)
COST = Phrase("The bot's margin less the sheet's", "ボットの得点差 − 早見表の得点差")
MADE, BOT_MADE = (
    Phrase("Bids made by the sheet", "早見表の成功率"),
    Phrase("Bids made by the bot", "ボットの成功率"),
)
CALL_GAIN = Phrase("The sheet's {call}s, against passing", "早見表の{call}（パスと比べて）")

LARGE_SHEET = Phrase(
    "This data was saved by version 0.1, whose sheet is larger. Lay so that the trick points of the cards "
    "and voids kept are within 1 of four times the bid, with the least risk. A bid of 0 changes the risk by "
    "{zero}.",
    "このデータはバージョン0.1で保存されたもので、早見表も当時の大きなものです。残す札とボイドのトリック点が"
    "ビッドの4倍±1に収まる形のうち、危険度が最小のものを選びます。ビッド0は危険度を{zero}します。",
)
RISK_LIMIT = Phrase("{deal}: {call} at a risk of {risk} or less.", "{deal}：危険度{risk}以下で{call}。")
LARGE_TABLES = {"tricks": Phrase("Trick points", "トリック点"), "risks": Phrase("Risk", "危険度")}
VOID = Phrase("Void", "ボイド")


def crib_section(evidence: Evidence) -> Section:
    if not evidence.has(CRIB):
        return Section(CRIB, TITLE(), list(_large_sheet(evidence["crib"])), [NamedFigure("gain-by-risk")])
    sums, deals = evidence[CRIB], evidence.deals_of(CRIB)
    crib = crib_of(sums)
    limits = [
        (limit if safety < SAFETIES else none)(safety=safety)
        for limit, none, safety in zip(LIMITS, NO_LIMITS, crib.declare_from, strict=True)
    ]
    trumps = trumps_to_declare(evidence["calls"])
    if trumps and trumps + 1 < crib.declare_from[0] < SAFETIES:
        limits.append(STRICTER(trumps=trumps))
    steps = [
        Tip(COUNT(), COUNT_HOW(points=POINTS_A_TRICK)),
        Tip(LAY(), LAY_HOW()),
        Tip(DECLARE_STEP(), sentences(*limits)),
        Tip(REVEAL_STEP(), REVEAL_HOW()),
    ]
    rows = [
        (KIND_NAMES[kind](), _number(points))
        for kind, points in zip(FIRST_GUESS, crib.trick_points, strict=True)
    ]
    blocks: list[Block] = [
        ROUGH(deals=deals) * (deals < ROUGH_UNDER),
        Tips(steps, numbered=True),
        TextTable([CARD(), TRICK_POINTS()], rows),
        OTHERS(),
    ]
    results = [
        (COST(), mean(sums["cost"]), Unit.SIGNED),
        (MADE(), rate(sums["made"]), Unit.RATE),
        (BOT_MADE(), rate(sums["bot_made"]), Unit.RATE),
        *(
            (CALL_GAIN(call=CALL_NAMES[call]()), mean(sums["call_gain"][call]), Unit.SIGNED)
            for call in PREMIUMS
        ),
    ]
    details: list[Block] = [METHOD(), results_table(results)]
    if found := example_of(evidence, "crib"):
        choice = follow_crib(crib, np.array([found.view.hands[LEADER]]), np.array([found.view.trump]))
        example = example_blocks(
            evidence, "crib", EXAMPLE, points=_number(choice.trick_points[0]), safety=choice.safety[0]
        )
        blocks, details = blocks + example.shown, details + example.details
    return Section(CRIB, TITLE(), [*blocks, _price(sums, "cost")], [*details, NamedFigure("gain-by-risk")])


def _price(sums: Sums, name: str) -> str:
    cost, (made, bot_made) = (
        mean(sums[name]),
        (rate_text(rate(sums[each]).value) for each in ("made", "bot_made")),
    )
    return (
        PRICE(cost=points_text(cost.value), made=made, bot_made=bot_made)
        if cost.side_of() > 0
        else NO_PRICE()
    )


def _large_sheet(sums: Sums) -> list[Block]:
    """Write out the sheet in data of format 1, which has points for every rank and counts risk."""
    limits = [
        RISK_LIMIT(deal=deal(), call=CALL_NAMES[call](), risk=_number(limit))
        for call in (DECLARE, REVEAL)
        for deal, limit in zip((WITH_TRUMP, NO_TRUMP_TITLE), sums["limits"][call], strict=True)
        if limit >= LEAST_RISK
    ]
    terms = {**{RANK_TEXTS[rank]: rank for rank in reversed(range(RANKS))}, VOID(): RANKS}
    tables = [
        TextTable(
            [title(), *(kind() for kind in KINDS.values())],
            [[label, *map(_number, sums[name][:, term])] for label, term in terms.items()],
        )
        for name, title in LARGE_TABLES.items()
    ]
    return [
        sentences(LARGE_SHEET(zero=_number(sums["zero_risk"])), *limits),
        *tables,
        _price(sums, "given_up"),
    ]


def _number(points: int) -> str:
    return str(points).replace("-", "−")
