"""The sections on declaring and revealing."""

from analyzer.common.language import Phrase
from analyzer.features.report import estimates
from analyzer.features.report.article.blocks import (
    TOO_FEW_DEALS,
    Block,
    NamedFigure,
    Section,
    Tip,
    results_table,
)
from analyzer.features.report.article.hands import example_blocks
from analyzer.features.report.estimates import NO_TRUMP_ROW, break_even, mean, rate
from analyzer.features.report.experiments.evidence import Evidence
from analyzer.features.report.figures.calls import REVEAL_KIND_NAMES, table_name
from analyzer.features.report.wording import change_text, one_in_text, points_text, rate_text, sentences
from analyzer.game.auction import DECLARE, REVEAL
from analyzer.output.drawing.readings import NO_READING, Reading, Unit

DECLARING = Phrase("Which hands to declare", "デクレアする手、しない手")
TRUMPS_TIP = Phrase(
    "Declare if you keep {trumps} trumps or more.",
    "切り札が{trumps}枚残せたらデクレア。",
)
TRUMPS_REASON = Phrase("Among equals it gains {gain} a time.", "互角の相手なら、1回あたり{gain}の得です。")
TRUMPS_PROVISO = Phrase(
    "With just {trumps}, you also want {count} side {count:ace or six|aces or sixes}.",
    "ちょうど{trumps}枚なら、サイドのAか6も{count}枚欲しいところ。",
)
COUNT_TRUMPS = Phrase(
    "Find your best bid, and count the trumps among the nine cards that you keep. With {trumps} or more, a "
    "declare gains {gain} over passing, before you have looked at anything else.",
    "手に合ったビッドが決まったら、残す9枚のうちの切り札を数えましょう。{trumps}枚以上あれば、"
    "ほかの札を見ずにデクレアしても、パスより平均{gain}得をします。",
)
NO_TRUMP_RULE = Phrase(
    "These deals show no number of trumps that makes a declare pay by itself.",
    "この回数では、切り札の枚数だけでデクレアを決められる基準は見つかりませんでした。",
)
DO_CHOOSE = Phrase(
    "You do have to choose: declaring every hand loses {loss} a deal.",
    "反対に、手を選ばず毎回デクレアすると{loss}の損。見きわめが肝心です。",
)
THEN_ACES = Phrase(
    "Then count the aces and sixes in your side suits. An ace lets you win a trick, and a six lets you lose "
    "one.",
    "次に見るのは、サイド（切り札以外）のAと6です。Aは取りたいときに取れる札、"
    "6は逃げたいときに逃げられる札です。",
)
WITH_SO_MANY = Phrase(
    "With just {trumps} trumps, you want at least {count}.",
    "切り札がちょうど{trumps}枚なら、Aか6が{count}枚は欲しいところ。",
)
AT_NO_TRUMP = Phrase("At no trump it takes {count}.", "ノートランプでは{count}枚以上がデクレアの目安です。")
COMPANY = Phrase(
    "Mind the company. Declaring on trumps {weaker} when a strong bot faces two weaker ones, and {stronger} "
    "when it is the other way round.",
    "ただし、相手しだいです。同じ切り札の基準でも、強いボットが格下2人と打てば{weaker}、"
    "立場が逆なら{stronger}になります。",
)
COMPANY_IN_BRIEF = Phrase(
    "It {weaker} against weaker players, and {stronger} against stronger ones.",
    "格下が相手なら{weaker}、格上が相手なら{stronger}になります。",
)
AMONG_EXPERTS = Phrase(
    "At a table of experts, we estimate that it {change}.",
    "エキスパートどうしなら、推定で{change}です。",
)
EVEN_AMONG_EXPERTS = Phrase(
    "At a table of experts, our estimate is too near zero to call.",
    "エキスパートどうしでは、推定値が0に近く、得とも損とも言いきれません。",
)
DECLARE_EXAMPLE = Phrase(
    "This hand makes its bid {made} of the time with the bid on show. Passing would give up {gain}.",
    "この手は、ビッドを見せても{made}成功します。パスしてしまうと{gain}の取りこぼしです。",
)
DECLARE_METHOD = Phrase(
    "A success rate cannot say whether a call pays, because it is the good hands that get declared. So one "
    "seat plays each deal twice, with a declare and with a pass, laying its best three cards for each. "
    "After a pass the others may still call. The stronger and weaker players are the bot of this report and "
    "the rule-based bot.",
    "デクレアされるのはもともと良い手なので、成功率だけでは損得はわかりません。そこで同じ配札を、"
    "デクレアした場合とパスした場合の2通りで打ちました。伏せる3枚は、それぞれに合わせて選び直しています。"
    "パスのあとは、ほかの人が宣言することもあります。格上・格下は、"
    "このレポートのボットとルールベースのボットの組み合わせです。",
)
EVERY_HAND, CHOSEN_HANDS = (
    Phrase("Declaring every hand", "すべての手でデクレア"),
    Phrase("Declaring the hands that the bot chooses", "ボットが選んだ手でデクレア"),
)
WITH_TRUMPS = Phrase("{trumps}+ trumps: {table}", "切り札{trumps}枚以上：{table}")

CERTAINTY = Phrase("How sure must you be?", "どれだけ自信があればよいか")
SURE_TIP = Phrase("Showing your bid makes it harder.", "ビッドは、見せると難しくなる。")
SURE_REASON = Phrase(
    "A borderline hand makes {hidden} of its bids unseen, but only {shown} once declared.",
    "損得の境目にある手は、伏せたままなら{hidden}成功しますが、デクレアすると{shown}に下がります。",
)
BREAKS_EVEN = Phrase(
    "A declare breaks even if you make it {shown} of the time. That sounds easy, but it is the chance with "
    "two opponents who know your bid. The same borderline hands make {hidden} when they pass. So a bid that "
    "feels {hidden} safe is only a candidate: ask whether it still holds when both opponents play to beat "
    "it.",
    "デクレアの損益分岐点は、成功率{shown}です。低く聞こえますが、"
    "これはビッドを知った2人に狙われたうえでの数字。同じ境目の手も、パスしていれば{hidden}成功します。"
    "「ふつうに打てば{hidden}」は、まだ候補にすぎません。2人に狙われても崩れないかを考えましょう。",
)
HOW_OFTEN = Phrase("About {better} is above that line.", "この線を超える手が来るのは、およそ{better}です。")
BOT_IS_CHOOSIER = Phrase(
    "The bot is choosier than that, and declares {chosen}.",
    "ボットはもう少し慎重で、実際にデクレアするのは{chosen}です。",
)
BORDERLINE_EXAMPLE = Phrase(
    "Tempting, since it is made {made} of the time. Declared, that falls to {rival_made}, and you lose "
    "{gain}.",
    "成功率{made}と、ついデクレアしたくなる手です。ところが見せると{rival_made}まで落ち、"
    "{gain}の損になります。",
)
CERTAINTY_METHOD = Phrase(
    "Hands are sorted into 25 grades by how good they look before play. Each grade's success and gain are "
    "then measured, and the line is where the gain crosses zero.",
    "打つ前の見込みで手を25段階に分け、段階ごとに成功率と損得を測りました。"
    "損得が0になるところが損益分岐点です。",
)
EVEN_SHOWN = Phrase("Borderline hands, made when declared", "境目の手：デクレアしたときの成功率")
EVEN_HIDDEN = Phrase("The same hands, made after a pass", "同じ手：パスしたときの成功率")
BETTER = Phrase("Hands on which a declare beats a pass", "デクレアがパスに勝る手の割合")
DECLARED = Phrase(
    "Hands that the bot declares, if nobody has called", "誰も宣言していないとき、ボットがデクレアする割合"
)

REVEALING = Phrase("Which hands to reveal", "リビールできる手")
REVEAL_TIP = Phrase(
    "Reveal only if you are {made} sure with your cards face up.",
    "リビールは、手札を見せても{made}成功する手だけ。",
)
REVEAL_REASON = Phrase(
    "Below that, a declare earns more.", "それより不安があるなら、デクレアのほうが得です。"
)
RIVAL_IS_DECLARE = Phrase(
    "A hand good enough to reveal could always declare, so that is the choice to beat.",
    "リビールを考えるほどの手なら、デクレアもできます。比べる相手はパスではなくデクレアです。",
)
REVEAL_LINE = Phrase(
    "It takes a {made} chance, against opponents who can see every card.",
    "デクレアを上回るには、手札をすべて見られても{made}成功しなければなりません。",
)
BOT_REVEALS = Phrase("The bot reveals about {chosen}.", "ボットがリビールするのは、およそ{chosen}です。")
BOT_IS_BOLDER = Phrase(
    "About {better} is that good. The bot is bolder, and reveals {chosen}.",
    "それほどの手は、およそ{better}。ボットはやや強気で、{chosen}リビールします。",
)
SAFE_SUITS = Phrase(
    "Look for suits in which nobody can force a trick on you. Read a suit from the bottom: it is safe if "
    "its cards are no higher than 6, 8, 10, Q and A. So Q 9 7 6 is safe, and a lone 7 is not.",
    "鍵は、無理やり勝たされる心配のない「安全な」スートです。"
    "低いほうから見て 6・8・10・Q・A 以下に収まっていれば安全。Q・9・7・6 は安全ですが、"
    "7が1枚だけのスートは安全ではありません。",
)
KIND_VERDICTS = {
    "safe-zero": Phrase(
        "On a bid of 0 with no trump in hand and every suit safe, {verdict}.",
        "手札に切り札がなく、全スートが安全なビッド0なら、{verdict}。",
    ),
    "nearly-safe-zero": Phrase(
        "One unsafe suit, and {verdict}.", "安全でないスートが1つ混じるだけで、{verdict}。"
    ),
    "solid-trumps": Phrase(
        "On six trumps headed by the ace and king, {verdict}.", "AとKのある切り札6枚以上では、{verdict}。"
    ),
}
# By `Reading.side_of`: too close to tell, above zero, below zero.
REVEAL_VERDICTS = (
    Phrase("there is little in it", "どちらとも言えません"),
    Phrase("a reveal gains {points} on average", "リビールは平均{points}の得"),
    Phrase("a reveal loses {points}", "リビールは平均{points}の損"),
)
SAFE_ZEROS_ARE_RARE = Phrase(
    "Only about {often} is a safe zero. The bot's other reveals are exceptions that none of these rules "
    "picks out.",
    "安全なビッド0が来るのは、およそ{often}。ボットのほかのリビールは、こうした基準では拾えない例外です。",
)
REVEAL_EXAMPLE = Phrase(
    "Every suit is safe. The reveal is made {made} of the time, and earns {gain} more than a declare.",
    "どのスートも安全です。リビールしても{made}成功し、デクレアより{gain}多く稼げます。",
)
REVEAL_METHOD = Phrase(
    "The same deals are played with a pass, a declare and a reveal, where nobody has called before. Each "
    "kind of hand is compared with whichever of the other two does better on that kind.",
    "まだ誰も宣言していない場面で、同じ配札をパス・デクレア・リビールの3通りで打ちました。"
    "手の種類ごとに、パスとデクレアのうち成績の良いほうと比べています。",
)
EVEN_REVEAL = Phrase("Chance at which a reveal equals a declare", "リビールがデクレアと並ぶ成功率")
REVEALS_OVER_DECLARE = Phrase(
    "The bot's reveals, against declaring the same hands", "ボットのリビール（同じ手のデクレアと比べて）"
)


def declaring(evidence: Evidence) -> Section:
    calls = evidence["calls"]
    trumps, blind = estimates.trumps_to_declare(calls), mean(calls["gain"][DECLARE])
    gains = estimates.trump_rule_gains(evidence, trumps) if trumps else {}
    tip, rule, company = None, NO_TRUMP_RULE(), ""
    if trumps:
        gain = points_text(gains["equals"].value)
        count = evidence.has("calls.declare_gain") and estimates.aces_and_sixes_to_declare(calls, trumps)
        proviso = TRUMPS_PROVISO(trumps=trumps, count=count) if count else ""
        reason = sentences(TRUMPS_REASON(gain=gain), _company(COMPANY_IN_BRIEF, gains), proviso)
        tip = Tip(TRUMPS_TIP(trumps=trumps), reason)
        rule = COUNT_TRUMPS(trumps=trumps, gain=gain)
        company = sentences(_company(COMPANY, gains), _among_experts(gains.get("experts", NO_READING)))
    example = example_blocks(evidence, "declare", DECLARE_EXAMPLE)
    figures = [
        "declare-by-opponents",
        "gain-by-shape",
        "declare-gain-forced",
        "declare-gain",
        "declare-share",
    ]
    lead_figure = "when-to-declare" if evidence.has("calls.declare_gain") else figures.pop(1)
    results = [
        *(
            (WITH_TRUMPS(trumps=trumps, table=table_name(table, evidence)), each)
            for table, each in gains.items()
        ),
        (EVERY_HAND(), blind),
        (CHOSEN_HANDS(), mean(calls["chosen_gain"][DECLARE])),
    ]
    blocks: list[Block] = [
        sentences(rule, DO_CHOOSE(loss=points_text(blind.value)) * (blind.side_of() < 0)),
        _aces_and_sixes(evidence, trumps),
        NamedFigure(lead_figure),
        company,
    ]
    table = results_table((label, reading, Unit.SIGNED) for label, reading in results)
    details = [DECLARE_METHOD(), table, *example.details, *map(NamedFigure, figures)]
    return Section("declare", DECLARING(), [*blocks, *example.shown], details, tip)


def _among_experts(gain: Reading) -> str:
    if gain.side_of():
        return AMONG_EXPERTS(change=change_text(gain.value))
    return EVEN_AMONG_EXPERTS() if gain.hands else ""


def _company(words: Phrase, gains: dict[str, Reading]) -> str:
    weaker, stronger = (gains.get(table, NO_READING) for table in ("against-baseline", "as-baseline"))
    if estimates.difference(weaker, stronger).side_of() <= 0:
        return ""
    return words(weaker=change_text(weaker.value), stronger=change_text(stronger.value))


def _aces_and_sixes(evidence: Evidence, trumps: int | None) -> str:
    if not evidence.has("calls.declare_gain"):
        return ""
    calls, rules = evidence["calls"], []
    for kept in (trumps, trumps - 1) if trumps else ():
        if count := estimates.aces_and_sixes_to_declare(calls, kept):
            rules.append(WITH_SO_MANY(trumps=kept, count=count))
    if count := estimates.aces_and_sixes_to_declare(calls, NO_TRUMP_ROW):
        rules.append(AT_NO_TRUMP(count=count))
    return sentences(THEN_ACES(), *rules) if rules else ""


def certainty(evidence: Evidence) -> Section:
    even, chosen = break_even(evidence["calls"], DECLARE), rate(evidence["calls"]["chosen"][DECLARE])
    tip, paragraphs = None, [TOO_FEW_DEALS()]
    if even.made.hands:
        chances = {"shown": rate_text(even.made.value), "hidden": rate_text(even.hidden.value)}
        tip = Tip(SURE_TIP(), SURE_REASON(**chances)) if even.hidden.value > even.made.value else None
        choosier = (
            BOT_IS_CHOOSIER(chosen=one_in_text(chosen.value)) if 0 < chosen.value < even.better.low else ""
        )
        paragraphs = [
            BREAKS_EVEN(**chances),
            sentences(HOW_OFTEN(better=one_in_text(even.better.value)), choosier),
        ]
    example = example_blocks(evidence, "borderline", BORDERLINE_EXAMPLE)
    results = zip((EVEN_SHOWN, EVEN_HIDDEN, BETTER, DECLARED), (*even, chosen), strict=True)
    details: list[Block] = [
        CERTAINTY_METHOD(),
        results_table((label(), each, Unit.RATE) for label, each in results),
    ]
    blocks: list[Block] = [*paragraphs, NamedFigure("break-even"), *example.shown]
    return Section("certainty", CERTAINTY(), blocks, [*details, *example.details], tip)


def _how_often_revealed(better: Reading, chosen: Reading) -> str:
    if chosen.value > better.high:
        return BOT_IS_BOLDER(better=one_in_text(better.value), chosen=one_in_text(chosen.value))
    return BOT_REVEALS(chosen=one_in_text(chosen.value)) if chosen.value > 0 else ""


def revealing(evidence: Evidence) -> Section:
    calls, has_kinds = evidence["calls"], evidence.has("calls.reveal_kind_gain")
    even, _, better = break_even(calls, REVEAL, DECLARE) if has_kinds else [NO_READING] * 3
    chosen, gains = rate(calls["chosen"][REVEAL]), estimates.reveal_gains(calls) if has_kinds else {}
    opening = sentences(
        RIVAL_IS_DECLARE(),
        REVEAL_LINE(made=rate_text(even.value)) if even.hands else "",
        _how_often_revealed(better, chosen),
    )
    verdicts = [
        words(verdict=REVEAL_VERDICTS[gain.side_of()](points=points_text(gain.value)))
        for kind, words in KIND_VERDICTS.items()
        if not (gain := gains.get(kind, NO_READING)).is_thin
    ]
    has_safe_zeros = not gains.get("safe-zero", NO_READING).is_thin
    if has_safe_zeros and (often := estimates.safe_zero_share(calls)) < chosen.value / 2:
        verdicts.append(SAFE_ZEROS_ARE_RARE(often=one_in_text(often)))
    example = example_blocks(evidence, "reveal", REVEAL_EXAMPLE)
    blocks: list[Block] = [
        opening,
        *[SAFE_SUITS(), sentences(*verdicts)] * has_safe_zeros,
        NamedFigure("when-to-reveal"),
    ]
    results = [
        *[(EVEN_REVEAL(), even, Unit.RATE)] * has_kinds,
        (REVEALS_OVER_DECLARE(), mean(calls["reveal_over_declare"]), Unit.SIGNED),
        *((name(), gains[kind], Unit.SIGNED) for kind, name in REVEAL_KIND_NAMES.items() if has_kinds),
    ]
    figures = map(NamedFigure, ("reveal-gain", "reveal-gain-forced"))
    details = [REVEAL_METHOD(), results_table(results), *example.details, *figures]
    tip = Tip(REVEAL_TIP(made=rate_text(even.value)), REVEAL_REASON()) if even.hands else None
    return Section("reveal", REVEALING(), [*blocks, *example.shown], details, tip)
