"""Every figure by name, in the order of the report."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from matplotlib.figure import Figure

from analyzer.analysis.simulation.plan import Plan
from analyzer.analysis.simulation.run import Run
from analyzer.common.argument_types import check_argument_types
from analyzer.common.chunks import Progress
from analyzer.common.console import checked_language
from analyzer.common.errors import BadInput
from analyzer.common.files.writing import PathLike
from analyzer.common.language import Phrase, speaking
from analyzer.common.terms import comma_separated
from analyzer.common.user_text import LONGEST_QUOTE, near_miss, normalized_word, quoted
from analyzer.features.report.experiments.data_file import open_evidence
from analyzer.features.report.experiments.evidence import Evidence
from analyzer.features.report.experiments.runner import EXPERIMENTS, PLAIN, RUN, evidence_of_run, measure
from analyzer.features.report.figures import calls, cards, overview
from analyzer.features.report.figures.maps import gain_map, share_map, success_map
from analyzer.features.report.figures.pictures import Picture, drawn
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.output.drawing.sizes import checked_size
from analyzer.output.drawing.style import BLOG_SIZE, Size

NO_FIGURE = Phrase(
    "there is no figure called {name}.{hint} The figures are: {known}",
    "{name} という図はありません。{hint}使える図: {known}",
)
NOT_IN_RUN = Phrase(
    "this run of simulate lacks the tallies for the figure {name}. It can give: {known}",
    "この simulate の実行結果には、図 {name} に必要な集計がありません。描ける図: {known}",
)
ALREADY_MEASURED = Phrase(
    "{name} cannot go with saved data, which is drawn as it was measured",
    "保存されたデータはそのまま描くため、{name} は指定できません",
)


class Design(NamedTuple):
    picture: Callable[[Evidence], Picture]
    needs: tuple[str, ...]  # experiments; the footer counts the deals of the first
    in_run: Callable[[Plan], bool] = lambda _: False  # whether a run of `simulate` has its tallies


def _is_free(plan: Plan) -> bool:
    return plan.force is None


def _has_calls(plan: Plan) -> bool:
    return plan.premiums and plan.force is None


FIGURES = {
    "declare-gain": Design(partial(gain_map, DECLARE, False), ("calls",)),
    "declare-share": Design(share_map, ("calls",)),
    "declare-gain-forced": Design(partial(gain_map, DECLARE, True), ("calls",)),
    "reveal-gain": Design(partial(gain_map, REVEAL, False), ("calls",)),
    "reveal-gain-forced": Design(partial(gain_map, REVEAL, True), ("calls",)),
    "gain-by-shape": Design(calls.gain_by_shape, ("calls",)),
    "break-even": Design(calls.break_even_chance, ("calls",)),
    "gain-by-risk": Design(calls.gain_by_risk, ("crib",)),
    "declare-success": Design(partial(success_map, DECLARE, False), (PLAIN,), _has_calls),
    "declare-success-forced": Design(
        partial(success_map, DECLARE, True), ("calls",), lambda plan: plan.force == "declare"
    ),
    "reveal-success": Design(partial(success_map, REVEAL, False), (PLAIN,), _has_calls),
    "reveal-success-forced": Design(
        partial(success_map, REVEAL, True), ("calls",), lambda plan: plan.force == "reveal"
    ),
    "ordinary-success": Design(partial(success_map, PASS, False), (PLAIN,), _is_free),
    "table-strength": Design(calls.table_strength, (PLAIN, "calls", "baseline", "experts")),
    "bids": Design(overview.bids, (PLAIN,), _is_free),
    "bid-totals": Design(overview.bid_totals, (PLAIN,)),
    "seats": Design(overview.seats, (PLAIN,), _is_free),
    "laid-by-rank": Design(cards.laid_by_rank, (PLAIN,)),
    "laid-by-suit": Design(cards.laid_by_suit, (PLAIN,)),
    "hand-worth": Design(cards.hand_worth, (PLAIN,)),
    "trump-worth": Design(cards.trump_worth, (PLAIN,)),
    "scores": Design(overview.scores, (PLAIN,), _has_calls),
    "match-length": Design(overview.match_length, ("better-player",)),
}


@check_argument_types
def figure(
    name: str,
    source: PathLike | Run | None = None,
    *,
    deals: int | float | str | None = None,
    bot: str | None = None,
    expert: str | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    lang: str | None = None,
    width: float = BLOG_SIZE.width,
    height: float = BLOG_SIZE.height,
    dpi: int = BLOG_SIZE.dpi,
) -> Figure:
    """One of the report's figures, such as "declare-gain", as a matplotlib `Figure`.

    `source` is the folder of a report or of a saved run, or a `Run`. Without one, the experiments that the
    figure needs are run. The other arguments are the flags of `ninety-nine-sim report`.
    """
    with speaking(checked_language(lang)):
        name, size = figure_name(name), figure_size(width, height, dpi)
        evidence = evidence_for([name], source, jobs, deals=deals, bot=bot, expert=expert, seed=seed)
        return drawn(FIGURES[name].picture(evidence), evidence, FIGURES[name].needs[0], size)


def figure_name(typed: str) -> str:
    name = normalized_word(str(typed)).replace("_", "-")
    if name not in FIGURES:
        hint = near_miss(name[:LONGEST_QUOTE], FIGURES)
        raise BadInput(NO_FIGURE(name=quoted(typed), hint=hint, known=comma_separated(FIGURES)))
    return name


def figure_size(width: object, height: object, dpi: object) -> Size:
    return BLOG_SIZE._replace(**checked_size(width, height, dpi))  # type: ignore[arg-type]


def figures_in(evidence: Evidence) -> list[str]:
    if evidence.has(RUN):
        return [name for name, design in FIGURES.items() if design.in_run(evidence.plan)]
    return [name for name, design in FIGURES.items() if evidence.has(*design.needs)]


def evidence_for(
    names: Iterable[str],
    source: PathLike | Run | None,
    jobs: int | None,
    progress: Progress | None = None,
    **settings: object,
) -> Evidence:
    """Saved, or measured with these settings: for the named figures, or with none for a whole report."""
    if source is None:
        needs = {experiment for name in names for experiment in FIGURES[name].needs}
        return measure(jobs=jobs, only=needs or EXPERIMENTS.keys(), progress=progress, **settings)  # type: ignore[arg-type]
    for setting, value in settings.items():
        if value is not None:
            raise BadInput(ALREADY_MEASURED(name=setting))
    evidence = evidence_of_run(source) if isinstance(source, Run) else open_evidence(source)
    for name in names:
        if name not in figures_in(evidence):
            raise BadInput(NOT_IN_RUN(name=name, known=comma_separated(figures_in(evidence))))
    return evidence
