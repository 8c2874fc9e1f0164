"""The crib sheet in words: one page to take to the table."""

from collections.abc import Iterator

import numpy as np

from analyzer.common.language import Phrase
from analyzer.common.terms import CALL_NAMES, MARGIN_EXPLAINED
from analyzer.features.report.article.blocks import Block, Cell, Note, Point, Points, TableBlock
from analyzer.features.report.experiments.calls import PREMIUMS
from analyzer.features.report.experiments.crib import (
    LEEWAY,
    POINTS_A_TRICK,
    VOID,
    Crib,
    crib_calls,
    crib_lays,
    trick_points,
)
from analyzer.features.report.experiments.crib_trials import NEVER, crib_of
from analyzer.features.report.experiments.estimates import mean, rate
from analyzer.features.report.experiments.evidence import Evidence
from analyzer.features.report.experiments.examples import Example
from analyzer.features.report.figures.cards import KIND_NAMES
from analyzer.features.report.wording import bot_of, deal_text, margin_text, rate_text, sentences
from analyzer.game.auction import DECLARE
from analyzer.game.cards import RANKS, bid_of
from analyzer.game.names import RANK_TEXTS, cards_text, hand_text

ROUGH_UNDER = 20_000  # deals in a fit

ROUGH = Phrase(
    "This sheet was fitted to only {deals:,} deals, so its numbers are rough. Raise --deals before you use "
    "it.",
    "この表は {deals:,} ラウンドだけから求めたもので、数値は粗いものです。"
    "実戦で使うなら --deals を増やしてください。",
)
TITLE = Phrase("Ninety-Nine crib sheet", "ナインティナイン早見表")
COUNT = Phrase("Count the nine cards that you would keep.", "残す9枚のトリック点を足します。")
COUNT_HOW = Phrase(
    "Add up their trick points, and those of each suit that you leave void. {points} points are one trick.",
    "ボイドになるスートの点も足します。{points}点で1トリックです。",
)
LAY = Phrase("Lay three cards whose bid fits the count.", "その点に合うビッドになる3枚を伏せます。")
LAY_HOW = Phrase(
    "♦ is 0, ♠ 1, ♥ 2 and ♣ 3. The count should be within {leeway} point of {points} times the bid, or as "
    "near as you can get. Where several ways fit, take the one with the fewest risk points.",
    "♦は0、♠は1、♥は2、♣は3。"
    "トリック点が「ビッド×{points}」の±{leeway}以内（無理ならできるだけ近く）になるようにします。"
    "候補が複数あれば、危険度の合計がいちばん小さいものを選びます。",
)
CALL = Phrase("Call by the risk.", "危険度で宣言を決めます。")
WITH_TRUMP, WITHOUT_TRUMP = (
    Phrase("With a trump,", "切り札ありなら、"),
    Phrase("At no trump,", "ノートランプなら、"),
)
UP_TO = Phrase("{call} at {risk} or less", "{risk}以下で{call}")
RULE = Phrase("{deal} {calls}; otherwise pass.", "{deal}{calls}、それ以外はパス。")
ALWAYS_PASS = Phrase("{deal} pass.", "{deal}パス。")
THEN = Phrase(", and ", "、")

TRICK_POINTS, RISK_POINTS = Phrase("Trick points", "トリック点"), Phrase("Risk points", "危険度")
VOID_NAME = Phrase("Void", "ボイド")
ZERO_BID = Phrase("A bid of 0 changes the risk by {risk}.", "ビッドが0のときは、危険度を {risk} します。")
JOKER = Phrase("The joker counts as the turn-up.", "ジョーカーは、めくり札として数えます。")

EXAMPLE = Phrase(
    "Example. {trump}: from {hand}, lay {laid} to bid {bid}. The nine cards left count {points}, with "
    "a risk of {risk}: {call}.",
    "例（{trump}）：{hand} から {laid} を伏せてビッド{bid}。残る9枚はトリック点 {points}、"
    "危険度 {risk} なので{call}。",
)
PRICE = Phrase(
    "Bidding and calling by this sheet, in {deals:,} fresh deals, changed the margin by {margin} a hand "
    "compared with the {bot} bot's own bids. The sheet made {made} of its bids, and the bot {bot_made}. The "
    "bot played the cards either way.",
    "この表どおりにビッドと宣言をすると、{bot} 自身がビッドした場合と比べて、"
    "得点差は1回あたり {margin}でした（新しい {deals:,} ラウンドで測定）。成功率はこの表が {made}、"
    "{bot} が {bot_made}。カードのプレイはどちらも {bot} です。",
)
CALLS_WORTH = Phrase(
    "The rule for calling, against always passing, is worth {gain} a hand.",
    "宣言の基準に従うと、常にパスする場合と比べて1回あたり {gain}です。",
)


def crib_blocks(evidence: Evidence) -> Iterator[Block]:
    sums = evidence["crib"]
    crib, limits = crib_of(sums), sums["limits"]
    if (deals := evidence.deals_of("crib")) < ROUGH_UNDER:
        yield ROUGH(deals=deals)
    yield Points(
        [
            Point(COUNT(), COUNT_HOW(points=POINTS_A_TRICK)),
            Point(LAY(), LAY_HOW(points=POINTS_A_TRICK, leeway=LEEWAY)),
            Point(CALL(), sentences(_rule(WITH_TRUMP(), limits[:, 0]), _rule(WITHOUT_TRUMP(), limits[:, 1]))),
        ]
    )
    yield _table(TRICK_POINTS(), crib.tricks, JOKER())
    zero = ZERO_BID(risk=_number(crib.zero_risk, "+")) if crib.zero_risk else ""
    yield _table(RISK_POINTS(), crib.risks, zero)
    yield _example(crib, limits, Example(*evidence["examples"]["examples"][0].tolist()))
    given_up = mean(sums["given_up"])
    price = PRICE(
        deals=deals,
        margin=margin_text(given_up._replace(value=-given_up.value, low=-given_up.high, high=-given_up.low)),
        bot=bot_of(evidence),
        made=rate_text(rate(sums["made"])),
        bot_made=rate_text(rate(sums["bot_made"])),
    )
    calls_worth = CALLS_WORTH(gain=margin_text(mean(sums["calls_gain"]))) * bool(
        limits[DECLARE].max() > NEVER
    )
    yield Note(sentences(price, calls_worth, MARGIN_EXPLAINED()))


def _rule(deal: str, limits: np.ndarray) -> str:
    calls = [
        UP_TO(call=CALL_NAMES[call](), risk=_number(limits[call]))
        for call in reversed(PREMIUMS)
        if limits[call] > limits[call + 1 :].max(initial=NEVER)
    ]
    return RULE(deal=deal, calls=THEN().join(calls)) if calls else ALWAYS_PASS(deal=deal)


def _table(title: str, values: np.ndarray, note: str) -> TableBlock:
    terms = [*reversed(range(RANKS)), VOID]
    rows = [
        [Cell(name()), *(Cell(_number(row[term])) for term in terms)]
        for name, row in zip(KIND_NAMES, values, strict=True)
    ]
    return TableBlock([title, *reversed(RANK_TEXTS), VOID_NAME()], rows, note)


def _example(crib: Crib, limits: np.ndarray, example: Example) -> str:
    hand, trump = np.array([example.hand]), np.array([example.trump])
    laid, risk = crib_lays(crib, hand, trump)
    return EXAMPLE(
        trump=deal_text(example.trump),
        hand=hand_text(example.hand),
        laid=cards_text(laid.item()),
        bid=bid_of(laid.item()),
        points=_number(trick_points(crib, hand ^ laid, trump)),
        risk=_number(risk),
        call=CALL_NAMES[crib_calls(limits, risk, trump).item()](),
    )


def _number(points: np.ndarray, sign: str = "-") -> str:
    return f"{points.item():{sign}d}".replace("-", "−")
