"""The sections on which cards to lay, and on what makes a good hand."""

from collections.abc import Iterable

import numpy as np

from analyzer.common.language import Phrase, _, pgettext
from analyzer.drawing.readings import Unit
from analyzer.game.cards import RANKS
from analyzer.game.names import RANK_TEXTS
from analyzer.game.scoring import CLASSIC_SCORING
from analyzer.study.report import estimates
from analyzer.study.report.article.blocks import (
    TOO_FEW_DEALS,
    Block,
    NamedFigure,
    Section,
    Tip,
    results_table,
)
from analyzer.study.report.article.hands import example_blocks
from analyzer.study.report.experiments.evidence import PLAIN, Evidence
from analyzer.study.report.experiments.lays import rank_trial
from analyzer.study.report.figures.cards import OTHER_TRIALS
from analyzer.study.report.figures.overview import perfect_text
from analyzer.study.report.wording import AND, POINTS, points_text, sentences
from analyzer.study.trials.measuring import difference, mean

MANY_TRUMPS = 4

LAY_RANKS = Phrase(
    "You have to lay three cards, so lay the ones that you will miss least. In a side suit those are {laid}. "
    "Hold on to {kept}: the best lay with a side {rank} in it is {loss} worse than the best without."
)
# Each is by `Reading.side_of`: too close to tell, above zero, below zero.
LAY_VERDICTS = {
    "lay_a_trump": (
        Phrase("Laying a trump does no harm on average."),
        Phrase("Laying a trump gains {points} on average."),
        Phrase("Laying a trump costs {points} on average."),
    ),
    "make_a_void": (
        Phrase("Making a void whenever you can neither gains nor loses much."),
        Phrase("Make a void when you can: it gains {points}."),
        Phrase("Do not make a void unless the bid still fits: making one whenever you can costs {points}."),
    ),
    "club_over_spades": (
        Phrase("For a bid of 3, there is little between ♣♦♦ and ♠♠♠."),
        Phrase("For a bid of 3, ♣♦♦ beats ♠♠♠ by {points}."),
        Phrase("For a bid of 3, ♠♠♠ beats ♣♦♦ by {points}."),
    ),
}
LAY_EXAMPLE = Phrase(
    "Laying {rival} shows the same bid, but cuts your chance from {made} to {rival_made} and costs {gain}."
)
LAY_METHOD = Phrase(
    "Each hand is played both ways against the same eight layouts of the other cards. "
    "Each way takes the best lay that it allows, by the bot's estimate, and the bid may differ. Most lays "
    "leave any one card in hand, so the ranks are best compared with each other, and not with zero."
)
LAST_COMMA = Phrase(" and ", context="between short labels")

WORTH = Phrase("Good hands, and the perfect 99")
TRUMPS_WORTH = Phrase(
    "Count your trumps to see how lucky you have been. "
    "A hand dealt {many} or more ends {gain} ahead of one with fewer."
)
VOID_SEEMS = Phrase(
    "A void looks like a prize, since hands dealt one do {gain} better. "
    "But they also tend to have more trumps."
)
VOID_IS = Phrase("With the same number of trumps, a void is worth {gain} on average.")
PERFECT_NEEDS = Phrase(
    "It takes three clubs to lay, a reveal, all nine tricks, and both opponents missing their bids."
)
PERFECT_EXAMPLE = Phrase(
    "This is what a chance of 99 looks like. With its cards face up, it takes all nine tricks {made} of the "
    "time."
)
WORTH_METHOD = Phrase(
    "These figures compare different hands, so they describe luck. They are no advice on what to lay."
)
MANY_LABEL = Phrase("{many} trumps or more, against fewer")
VOID_LABEL = Phrase("A void, against none")
VOID_WITH = Phrase("The same, among hands with {count} trump", "The same, among hands with {count} trumps")
PERFECT_LABEL = Phrase("Somebody scored 99 in {count:,} of {deals:,} deals.")


def laying(evidence: Evidence) -> Section:
    descriptions = [NamedFigure("laid-by-rank"), NamedFigure("laid-by-suit"), NamedFigure("bids")]
    lays, tip, advice = evidence["lays"], None, TOO_FEW_DEALS()
    by_rank = {rank: mean(lays[rank_trial(rank)]) for rank in reversed(range(RANKS))}
    if not any(gain.hands for gain in by_rank.values()):
        return Section("lay", _("What to lay"), descriptions)
    laid, kept = estimates.ranks_to_lay(lays)
    if laid and by_rank[dearest := min(kept, key=by_rank.__getitem__)].side_of() < 0:
        ranks = {"laid": _ranks_text(laid), "kept": _ranks_text(kept)}
        cost = {"rank": RANK_TEXTS[dearest], "loss": points_text(by_rank[dearest].value)}
        tip, advice = (
            Tip(
                _("In side suits, lay {laid}, and keep {kept}.", **ranks),
                _("Laying a side {rank} costs {loss}.", **cost),
            ),
            LAY_RANKS(**ranks, **cost),
        )
    others = {name: mean(lays[name]) for name in OTHER_TRIALS}
    verdicts = [
        LAY_VERDICTS[name][gain.side_of()](points=points_text(gain.value))
        for name, gain in others.items()
        if not gain.is_thin
    ]
    results = [
        *(
            (_("Laying a side {rank}", rank=RANK_TEXTS[rank]), gain, Unit.SIGNED)
            for rank, gain in by_rank.items()
        ),
        *((OTHER_TRIALS[name](), gain, Unit.SIGNED) for name, gain in others.items()),
    ]
    example = example_blocks(evidence, "lay", LAY_EXAMPLE)
    blocks = [advice, sentences(*verdicts), NamedFigure("what-to-lay"), *example.shown]
    return Section(
        "lay",
        _("What to lay"),
        blocks,
        [LAY_METHOD(), results_table(results), *example.details, *descriptions],
        tip,
    )


def _ranks_text(ranks: Iterable[int]) -> str:
    *first, last = (RANK_TEXTS[rank] for rank in ranks)
    return (
        pgettext("between short labels", ", ").join(first) + (AND if len(first) == 1 else LAST_COMMA)() + last
    )


def worth(evidence: Evidence) -> Section:
    plain = evidence[PLAIN]
    trumps = difference(mean(plain["trump_length"][MANY_TRUMPS:]), mean(plain["trump_length"][:MANY_TRUMPS]))
    void = estimates.apparent_void_worth(plain)
    by_trumps = estimates.void_worth(plain)
    advice = [TRUMPS_WORTH(many=MANY_TRUMPS, gain=points_text(trumps.value))] if trumps.side_of() > 0 else []
    if len(by_trumps) > 1 and void.side_of() > 0:
        values, *_range, hands = np.array(list(by_trumps.values())).T
        pooled = POINTS(value=f"{np.average(values, weights=hands):z.1f}".replace("-", "−"))
        advice += [VOID_SEEMS(gain=points_text(void.value)), VOID_IS(gain=pooled)]
    results = [
        (MANY_LABEL(many=MANY_TRUMPS), trumps, Unit.SIGNED),
        (VOID_LABEL(), void, Unit.SIGNED),
        *((VOID_WITH(count=count), each, Unit.SIGNED) for count, each in by_trumps.items()),
    ]
    blocks: list[Block] = [sentences(*advice), NamedFigure("void-worth")]
    details: list[Block] = [WORTH_METHOD(), results_table(results)]
    figures = map(NamedFigure, ("hand-worth", "trump-worth", "seats", "scores"))
    if evidence.plan.rules.scoring != CLASSIC_SCORING:
        return Section("worth", _("Good hands"), blocks, [*details, *figures])
    count, chance = estimates.perfect_scores(evidence.tallies)
    example = example_blocks(evidence, "perfect", PERFECT_EXAMPLE)
    blocks += [sentences(perfect_text(evidence), PERFECT_NEEDS()), *example.shown]
    details += [PERFECT_LABEL(count=count, deals=chance.hands), *example.details]
    return Section("worth", WORTH(), blocks, [*details, *figures])
