"""The sections on which cards to lay, and on what makes a good hand."""

from collections.abc import Iterable

import numpy as np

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
from analyzer.features.report.estimates import difference, mean, tallies_of
from analyzer.features.report.experiments.evidence import PLAIN, Evidence
from analyzer.features.report.experiments.lays import rank_trial
from analyzer.features.report.figures.cards import OTHER_TRIALS
from analyzer.features.report.figures.overview import perfect_text
from analyzer.features.report.wording import AND, POINTS, points_text, sentences
from analyzer.game.cards import RANKS
from analyzer.game.names import RANK_TEXTS
from analyzer.output.drawing.readings import Unit

MANY_TRUMPS = 4

LAYING = Phrase("What to lay", "何を伏せるか")
LAY_TIP = Phrase("In side suits, lay {laid}, and keep {kept}.", "サイドは{laid}を伏せて、{kept}を残す。")
LAY_REASON = Phrase("Laying a side {rank} costs {loss}.", "サイドの{rank}を伏せると{loss}の損です。")
LAY_RANKS = Phrase(
    "You have to lay three cards, so lay the ones that you will miss least. In a side suit those are "
    "{laid}. Hold on to {kept}: the best lay with a side {rank} in it is {loss} worse than the best without.",
    "どうせ3枚伏せるなら、なくても困らない札を選びましょう。サイドなら{laid}です。"
    "反対に残したいのは{kept}で、サイドの{rank}を伏せる形は、残す形より{loss}損をします。",
)
# Each is by `Reading.side_of`: too close to tell, above zero, below zero.
LAY_VERDICTS = {
    "lay_a_trump": (
        Phrase("Laying a trump does no harm on average.", "切り札を伏せても、平均すれば損得はありません。"),
        Phrase("Laying a trump gains {points} on average.", "切り札を伏せるのは、平均{points}の得です。"),
        Phrase("Laying a trump costs {points} on average.", "切り札を伏せるのは、平均{points}の損です。"),
    ),
    "make_a_void": (
        Phrase(
            "Making a void whenever you can neither gains nor loses much.",
            "作れるときに必ずボイドを作っても、損得はほとんどありません。",
        ),
        Phrase(
            "Make a void when you can: it gains {points}.",
            "ボイドは作れるなら作りましょう。{points}の得になります。",
        ),
        Phrase(
            "Do not make a void unless the bid still fits: making one whenever you can costs {points}.",
            "ボイドを作るのは、ビッドが合うときだけに。作れるときに必ず作ると{points}の損です。",
        ),
    ),
    "club_over_spades": (
        Phrase(
            "For a bid of 3, there is little between ♣♦♦ and ♠♠♠.",
            "ビッド3を♣♦♦で作るか♠♠♠で作るかに、はっきりした差はありません。",
        ),
        Phrase(
            "For a bid of 3, ♣♦♦ beats ♠♠♠ by {points}.",
            "ビッド3をどちらでも作れるなら、♠♠♠より♣♦♦が{points}得です。",
        ),
        Phrase(
            "For a bid of 3, ♠♠♠ beats ♣♦♦ by {points}.",
            "ビッド3をどちらでも作れるなら、♣♦♦より♠♠♠が{points}得です。",
        ),
    ),
}
LAY_EXAMPLE = Phrase(
    "Laying {rival} shows the same bid, but cuts your chance from {made} to {rival_made} and costs {gain}.",
    "{rival}を伏せてもビッドは同じですが、成功率は{made}から{rival_made}に下がり、{gain}損をします。",
)
LAY_METHOD = Phrase(
    "Each hand is played both ways against the same eight layouts of the other cards. Each way takes the "
    "best lay that it allows, by the bot's estimate, and the bid may differ. Most lays leave any one card "
    "in hand, so the ranks are best compared with each other, and not with zero.",
    "同じ手を、相手のカードの配置8通りについて、両方の伏せ方で打ちました。"
    "どちらも条件の中でボットが最善と見る3枚を選ぶので、ビッドは同じとは限りません。"
    "ある1枚を残す形は伏せる形よりずっと多いため、数字は0とではなく、ランクどうしで比べてください。",
)
SIDE_RANK = Phrase("Laying a side {rank}", "サイドの{rank}を伏せる")
COMMA, LAST_COMMA = Phrase(", ", "・"), Phrase(" and ", "・")

WORTH = Phrase("Good hands, and the perfect 99", "良い手の条件と、満点の99点")
TRUMPS_WORTH = Phrase(
    "Count your trumps to see how lucky you have been. A hand dealt {many} or more ends {gain} ahead of one "
    "with fewer.",
    "配られた手の良し悪しは、まず切り札の枚数に出ます。{many}枚以上ある手は、"
    "それより少ない手より{gain}有利です。",
)
VOID_SEEMS = Phrase(
    "A void looks like a prize, since hands dealt one do {gain} better. But they also tend to have more "
    "trumps.",
    "ボイドのある手も{gain}有利に見えますが、そういう手はたいてい切り札も長いものです。",
)
VOID_IS = Phrase(
    "With the same number of trumps, a void is worth {gain} on average.",
    "切り札の枚数をそろえて比べると、ボイドの価値は平均{gain}です。",
)
PERFECT_NEEDS = Phrase(
    "It takes three clubs to lay, a reveal, all nine tricks, and both opponents missing their bids.",
    "♣を3枚伏せてリビールし、9トリックすべてを取り、相手が2人とも失敗して、ようやく届く点数です。",
)
PERFECT_EXAMPLE = Phrase(
    "This is what a chance of 99 looks like. With its cards face up, it takes all nine tricks {made} of the "
    "time.",
    "99点を狙えるのは、たとえばこんな手です。手札を見せても、{made}の確率で9トリックを取りきれます。",
)
WORTH_METHOD = Phrase(
    "These figures compare different hands, so they describe luck. They are no advice on what to lay.",
    "ここの数字は別々の手を比べたもので、配札の運を表します。伏せ方の良し悪しを示すものではありません。",
)
MANY_LABEL = Phrase("{many} trumps or more, against fewer", "切り札{many}枚以上と、それ未満の差")
VOID_LABEL = Phrase("A void, against none", "ボイドのある手と、ない手の差")
VOID_WITH = Phrase(
    "The same, among hands with {trumps} {trumps:trump|trumps}", "同じ差（切り札{trumps}枚の手どうし）"
)
PERFECT_LABEL = Phrase(
    "Somebody scored 99 in {count:,} of {deals:,} deals.", "99点は{deals:,}ラウンド中{count:,}回出ました。"
)


def laying(evidence: Evidence) -> Section:
    descriptions = [NamedFigure("laid-by-rank"), NamedFigure("laid-by-suit"), NamedFigure("bids")]
    if not evidence.has("lays.make_a_void"):
        return Section("lay", LAYING(), descriptions)
    lays, tip, advice = evidence["lays"], None, TOO_FEW_DEALS()
    by_rank = {rank: mean(lays[rank_trial(rank)]) for rank in reversed(range(RANKS))}
    laid, kept = estimates.ranks_to_lay(lays)
    if laid and by_rank[dearest := min(kept, key=by_rank.__getitem__)].side_of() < 0:
        ranks = {"laid": _ranks_text(laid), "kept": _ranks_text(kept)}
        cost = {"rank": RANK_TEXTS[dearest], "loss": points_text(by_rank[dearest].value)}
        tip, advice = Tip(LAY_TIP(**ranks), LAY_REASON(**cost)), LAY_RANKS(**ranks, **cost)
    others = {name: mean(lays[name]) for name in OTHER_TRIALS}
    verdicts = [
        LAY_VERDICTS[name][gain.side_of()](points=points_text(gain.value))
        for name, gain in others.items()
        if not gain.is_thin
    ]
    results = [
        *((SIDE_RANK(rank=RANK_TEXTS[rank]), gain, Unit.SIGNED) for rank, gain in by_rank.items()),
        *((OTHER_TRIALS[name](), gain, Unit.SIGNED) for name, gain in others.items()),
    ]
    example = example_blocks(evidence, "lay", LAY_EXAMPLE)
    blocks = [advice, sentences(*verdicts), NamedFigure("what-to-lay"), *example.shown]
    return Section(
        "lay", LAYING(), blocks, [LAY_METHOD(), results_table(results), *example.details, *descriptions], tip
    )


def _ranks_text(ranks: Iterable[int]) -> str:
    *first, last = (RANK_TEXTS[rank] for rank in ranks)
    return COMMA().join(first) + (AND if len(first) == 1 else LAST_COMMA)() + last


def worth(evidence: Evidence) -> Section:
    plain = evidence[PLAIN]
    trumps = difference(mean(plain["trump_length"][MANY_TRUMPS:]), mean(plain["trump_length"][:MANY_TRUMPS]))
    void = estimates.apparent_void_worth(plain)
    by_trumps = estimates.void_worth(plain) if evidence.has(f"{PLAIN}.void_by_trumps") else {}
    advice = [TRUMPS_WORTH(many=MANY_TRUMPS, gain=points_text(trumps.value)) * (trumps.side_of() > 0)]
    if len(by_trumps) > 1 and void.side_of() > 0:
        values, _, _, hands = np.array(list(by_trumps.values())).T
        pooled = POINTS(value=f"{np.average(values, weights=hands):z.1f}".replace("-", "−"))
        advice += [VOID_SEEMS(gain=points_text(void.value)), VOID_IS(gain=pooled)]
    results = [
        (MANY_LABEL(many=MANY_TRUMPS), trumps, Unit.SIGNED),
        (VOID_LABEL(), void, Unit.SIGNED),
        *((VOID_WITH(trumps=count), each, Unit.SIGNED) for count, each in by_trumps.items()),
    ]
    count, chance = estimates.perfect_scores(tallies_of(evidence))
    example = example_blocks(evidence, "perfect", PERFECT_EXAMPLE)
    blocks: list[Block] = [
        sentences(*advice),
        NamedFigure("void-worth"),
        sentences(perfect_text(evidence), PERFECT_NEEDS()),
    ]
    details: list[Block] = [
        WORTH_METHOD(),
        results_table(results),
        PERFECT_LABEL(count=count, deals=chance.hands),
        *example.details,
    ]
    figures = map(NamedFigure, ("hand-worth", "trump-worth", "seats", "scores"))
    return Section("worth", WORTH(), [*blocks, *example.shown], [*details, *figures])
