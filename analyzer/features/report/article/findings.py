"""The five findings that a player most wants. Even their first words follow from the numbers."""

from analyzer.common.language import Phrase
from analyzer.common.terms import CALL_NAMES, comma_separated
from analyzer.features.report.article.blocks import Point
from analyzer.features.report.experiments.card_estimates import cards
from analyzer.features.report.experiments.crib import SIDE_SUIT
from analyzer.features.report.experiments.estimates import (
    break_even,
    difference,
    headline,
    mean,
    rate,
    reveal_over_declare,
)
from analyzer.features.report.experiments.evidence import Evidence
from analyzer.features.report.experiments.runner import PLAIN
from analyzer.features.report.wording import bot_of, margin_text, rate_text, sentences
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.game.cards import BIDS, NO_TRUMP, RANKS, TRUMPS
from analyzer.game.names import RANK_TEXTS, trump_text
from analyzer.output.numbers import percent

LEAST_SHARE = 0.005  # of all hands: a rarer bid and trump is no use as advice
MOST_LAID = 3

# Tuples of three are by `side_of`: within error, above, below.
PAYS = (
    Phrase(
        "We cannot tell whether a chosen {call} pays.", "手札を選んだ{call}が得かどうかは、わかりません。"
    ),
    Phrase(
        "A well-chosen {call} pays: about one hand in {odds}.",
        "{call}は、手札を選べば得。目安は{odds}回に1回です。",
    ),
    Phrase("The bot's {call}s lose margin.", "ボットの{call}は損になっています。"),
)
NOT_AMONG_EXPERTS = Phrase(
    "The bot gains from a {call} on about one hand in {odds}, but think again among experts.",
    "{call}の目安は{odds}回に1回。ただしエキスパートが相手なら考え直しましょう。",
)
CHOSEN = Phrase(
    "The {bot} bot does it on {share} of hands, when the call is open, and makes {made}. Against passing "
    "with the same cards, the margin changes by {gain}.",
    "ボット {bot} がこれを選ぶのは、宣言できる場面の {share}で、成功率は {made}。"
    "同じ手札でパスした場合と比べて、得点差は {gain}変わります。",
)
NEVER_CHOSEN = Phrase(
    "The {bot} bot never chose it in these deals.", "{bot} は一度もこの宣言を選びませんでした。"
)
BLINDLY = Phrase(
    "Calling on every hand changes the margin by {gain}.", "どんな手札でも宣言すると {gain}です。"
)
AMONG_EXPERTS = Phrase("At the expert table: {gain}.", "エキスパートの卓では {gain}。")

EVEN = Phrase(
    "Declare if you will still make it {made}% of the time with your bid shown.",
    "ビッドを見せても {made}% 成功できるなら、デクレアしましょう。",
)
EVEN_DETAIL = Phrase(
    "A declare breaks even at {made}. After a pass, with nothing shown, the same hands make {hidden}.",
    "損益分岐点は成功率 {made}です。同じ手札でパスして何も見せなければ、成功率は {hidden}です。",
)
EVEN_UNKNOWN = Phrase(
    "We cannot tell how sure a declare must be.", "デクレアに必要な成功率は、わかりません。"
)
NEEDS_DEALS = Phrase("That takes more deals.", "もっと多くのラウンドが必要です。")

WHERE = Phrase("Look for a declare on a bid of {cell}.", "デクレアの狙い目は、{cell}。")
WHERE_DETAIL = Phrase(
    "The {bot} bot declares {most} of those hands, against {least} on a bid of {cell}.",
    "{bot} はその手札の {most}をデクレアします。{cell}では {least}です。",
)
WHERE_UNKNOWN = Phrase("We cannot tell which bids suit a declare.", "デクレア向きのビッドは、わかりません。")
WITH_TRUMP = Phrase("{bid} with {trump} trump", "切り札が{trump}でビッド{bid}のとき")
WITHOUT_TRUMP = Phrase("{bid} at no trump", "ノートランプでビッド{bid}のとき")

LAY = Phrase(
    "In side suits, look first to lay away {ranks}, and keep the {kept}.",
    "サイドのスートでは {ranks} を伏せ、{kept} を残しましょう。",
)
LAY_DETAIL = Phrase(
    "The {bot} bot lays {most} of the former, and {least} of the latter.",
    "{bot} が伏せる率は、前者が {most}、後者が {least}です。",
)
LAY_UNKNOWN = Phrase("We cannot tell which ranks to lay away.", "どのランクを伏せるべきかは、わかりません。")
AND = Phrase(" and ", " と ")

RATHER_DECLARE = (
    Phrase(
        "Whether they beat declaring the same hands there, we cannot tell: {gain}.",
        "同じ手札でデクレアするより得かどうかは、わかりません：{gain}。",
    ),
    Phrase(
        "There they also beat declaring the same hands: {gain}.",
        "同じ手札でデクレアするよりも得です：{gain}。",
    ),
    Phrase(
        "That changes the answer: among experts, those hands should only be declared. Revealing instead "
        "changes the margin by {gain}.",
        "ここで答えが変わります。エキスパートが相手なら、デクレアにとどめるべきです。リビールすると、"
        "それより得点差が {gain}変わります。",
    ),
)


def findings(evidence: Evidence) -> list[Point]:
    return [
        _call(evidence, DECLARE),
        _even(evidence),
        _where(evidence),
        _call(evidence, REVEAL),
        _lay(evidence),
    ]


def _call(evidence: Evidence, call: int) -> Point:
    row, bot = headline(evidence, call), bot_of(evidence)
    odds = round(1 / row.chosen.value) if row.gain.hands else 0
    should_declare = call == REVEAL and reveal_over_declare(evidence)[1].side_of() < 0
    is_reversed = row.gain.side_of() > 0 and (should_declare or row.expert_gain.side_of() < 0)
    lead = (NOT_AMONG_EXPERTS if is_reversed else PAYS[row.gain.side_of()])(
        call=CALL_NAMES[call](), odds=odds
    )
    blindly = BLINDLY(gain=margin_text(mean(evidence["calls"]["gain"][call])))
    if not row.gain.hands:
        return Point(lead, sentences(NEVER_CHOSEN(bot=bot), blindly))
    chosen = CHOSEN(
        bot=bot, share=rate_text(row.chosen), made=rate_text(row.made), gain=margin_text(row.gain)
    )
    experts = "" if row.expert_gain.is_thin else AMONG_EXPERTS(gain=margin_text(row.expert_gain))
    rather = rather_declare(evidence) if should_declare else ""
    return Point(lead, sentences(chosen, experts, rather, blindly))


def rather_declare(evidence: Evidence) -> str:
    _, among_experts = reveal_over_declare(evidence)
    return RATHER_DECLARE[among_experts.side_of()](gain=margin_text(among_experts))


def _even(evidence: Evidence) -> Point:
    made, hidden, _ = break_even(evidence["calls"], DECLARE)
    if not made.hands:
        return Point(EVEN_UNKNOWN(), NEEDS_DEALS())
    return Point(
        EVEN(made=percent(made.value, 0)), EVEN_DETAIL(made=rate_text(made), hidden=rate_text(hidden))
    )


def _where(evidence: Evidence) -> Point:
    chosen = evidence["calls"]["chosen"][DECLARE]
    shares = {(trump, bid): rate(chosen[trump, bid]) for trump in range(TRUMPS) for bid in range(BIDS)}
    common = [
        cell
        for cell, share in shares.items()
        if not share.is_thin and share.hands >= LEAST_SHARE * chosen.size.sum()
    ]
    common.sort(key=shares.__getitem__)
    if not common or difference(shares[common[-1]], shares[common[0]]).side_of() <= 0:
        return Point(WHERE_UNKNOWN(), NEEDS_DEALS())
    least, most = common[0], common[-1]
    detail = WHERE_DETAIL(
        bot=bot_of(evidence), most=rate_text(shares[most]), least=rate_text(shares[least]), cell=_cell(*least)
    )
    return Point(WHERE(cell=_cell(*most)), detail)


def _cell(trump: int, bid: int) -> str:
    return WITHOUT_TRUMP(bid=bid) if trump == NO_TRUMP else WITH_TRUMP(bid=bid, trump=trump_text(trump))


def _lay(evidence: Evidence) -> Point:
    laid = evidence[PLAIN]["laid"]
    order = sorted(range(RANKS), key=lambda rank: rate(cards(laid, kinds=[SIDE_SUIT], ranks=[rank])))
    most, least = sorted(order[-MOST_LAID:]), sorted(order[:2])
    often, seldom = (rate(cards(laid, kinds=[SIDE_SUIT], ranks=ranks)) for ranks in (most, least))
    if difference(often, seldom).side_of() <= 0:
        return Point(LAY_UNKNOWN(), NEEDS_DEALS())
    lead = LAY(
        ranks=comma_separated(RANK_TEXTS[rank] for rank in most),
        kept=AND().join(RANK_TEXTS[rank] for rank in least),
    )
    return Point(lead, LAY_DETAIL(bot=bot_of(evidence), most=rate_text(often), least=rate_text(seldom)))
