"""Every figure by name, and `analyzer.figure`, which draws one."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple, Unpack

from matplotlib.figure import Figure

from analyzer.common.chunks import Progress
from analyzer.common.console import checked_language
from analyzer.common.errors import BadInput
from analyzer.common.files.writing import PathLike
from analyzer.common.language import Phrase, _, speaking
from analyzer.common.terms import comma_separated
from analyzer.common.user_text import LONGEST_QUOTE, near_miss, normalized_word, quoted
from analyzer.drawing.options import DPI, WIDTH, FigureKeywords, FigureOptions, figure_options
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.rules_reading import RulesLike
from analyzer.study.report.data_file import open_evidence
from analyzer.study.report.experiments.evidence import PLAIN, Evidence
from analyzer.study.report.experiments.strategy import STRATEGY
from analyzer.study.report.experiments.variants import VARIANTS
from analyzer.study.report.figures import calls, cards, overview, strategy
from analyzer.study.report.figures.maps import gain_picture, share_picture, success_picture
from analyzer.study.report.figures.pictures import Picture
from analyzer.study.report.runner import EXPERIMENTS, evidence_of_run, measure
from analyzer.study.simulation.plan import Plan
from analyzer.study.simulation.run import Run
from analyzer.study.simulation.wording import figure_footer

NO_FIGURE = Phrase("there is no figure called {name}.{hint} The figures are: {known}")
NOT_SAVED = Phrase("the saved data lacks what the figure {name} needs. It can give: {known}")


class FigureRecipe(NamedTuple):
    picture: Callable[[Evidence], Picture]
    needs: tuple[str, ...]  # experiments; the footer counts the deals of the first
    in_run: Callable[[Plan], bool] = lambda _: False  # whether a run of `simulate` has its tallies


def _is_free(plan: Plan) -> bool:
    return plan.force is None


def _has_calls(plan: Plan) -> bool:
    return plan.rules.premiums and plan.force is None


FIGURES = {
    "strategy-parts": FigureRecipe(strategy.worth_of_parts, (STRATEGY,)),
    "when-to-declare": FigureRecipe(calls.when_to_declare, ("calls",)),
    "declare-by-opponents": FigureRecipe(calls.declare_by_opponents, ("calls", "opponents")),
    "when-to-reveal": FigureRecipe(calls.when_to_reveal, ("calls",)),
    "making-a-void": FigureRecipe(cards.making_a_void, ("lays",)),
    "void-worth": FigureRecipe(cards.void_by_trumps, (PLAIN,)),
    "declare-gain-chosen": FigureRecipe(partial(gain_picture, DECLARE, False), ("calls",)),
    "declare-share": FigureRecipe(share_picture, ("calls",)),
    "declare-gain-all": FigureRecipe(partial(gain_picture, DECLARE, True), ("calls",)),
    "reveal-gain-chosen": FigureRecipe(partial(gain_picture, REVEAL, False), ("calls",)),
    "reveal-gain-all": FigureRecipe(partial(gain_picture, REVEAL, True), ("calls",)),
    "gain-by-shape": FigureRecipe(calls.gain_by_shape, ("calls",)),
    "break-even": FigureRecipe(calls.break_even_chance, ("calls",)),
    "declare-success": FigureRecipe(partial(success_picture, DECLARE, False), (PLAIN,), _has_calls),
    "declare-success-forced": FigureRecipe(
        partial(success_picture, DECLARE, True), ("calls",), lambda plan: plan.force == "declare"
    ),
    "reveal-success": FigureRecipe(partial(success_picture, REVEAL, False), (PLAIN,), _has_calls),
    "reveal-success-forced": FigureRecipe(
        partial(success_picture, REVEAL, True), ("calls",), lambda plan: plan.force == "reveal"
    ),
    "ordinary-success": FigureRecipe(partial(success_picture, PASS, False), (PLAIN,), _is_free),
    "table-strength": FigureRecipe(calls.table_strength, (PLAIN, "baseline")),
    "bids": FigureRecipe(overview.bids, (PLAIN,), _is_free),
    "bid-totals": FigureRecipe(overview.bid_totals, (PLAIN,)),
    "seats": FigureRecipe(overview.seats, (PLAIN,), _is_free),
    "laid-by-rank": FigureRecipe(cards.laid_by_rank, (PLAIN,)),
    "laid-by-suit": FigureRecipe(cards.laid_by_suit, (PLAIN,)),
    "hand-worth": FigureRecipe(cards.hand_worth, (PLAIN,)),
    "trump-worth": FigureRecipe(cards.trump_worth, (PLAIN,)),
    "scores": FigureRecipe(overview.scores, (PLAIN,), _has_calls),
    "match-length": FigureRecipe(overview.match_length, ("better-player",)),
    VARIANTS: FigureRecipe(overview.classic_and_revised, (VARIANTS,)),
}


def figure(
    name: str,
    source: PathLike | Run | None = None,
    *,
    deals: int | float | str | None = None,
    bot: str | None = None,
    rules: RulesLike = None,
    seed: int | None = None,
    jobs: int | None = None,
    lang: str | None = None,
    width: float | None = WIDTH,
    height: float | None = None,
    dpi: int | None = DPI,
    **options: Unpack[FigureKeywords],
) -> Figure:
    """Draw one of the report's figures, such as "when-to-declare", and return it as a matplotlib `Figure`.

    `source` is the folder of a report or of a saved run, or a `Run`. Without one, the experiments that the
    figure needs are run. The other arguments are the flags of `ninety-nine-sim report`, among them `title`,
    `caption`, `scale`, `reference`, `bids`, `greyscale`, `editable_text`, `detailed`, `hide_thin` and
    `hide_method`.

    Raises `BadInput` for an unknown name, a bad setting, or a source that lacks what the figure needs.
    """
    with speaking(checked_language(lang)):
        name, checked = figure_name(name), figure_options(width=width, height=height, dpi=dpi, **options)
        evidence = evidence_for([name], source, jobs, deals=deals, bot=bot, rules=rules, seed=seed)
        return draw_with_footer(name, FIGURES[name].picture(evidence), evidence, checked)


def figure_name(typed: str) -> str:
    name = normalized_word(str(typed)).replace("_", "-")
    if name not in FIGURES:
        hint = near_miss(name[:LONGEST_QUOTE], FIGURES, most=2)
        raise BadInput(NO_FIGURE(name=quoted(typed), hint=hint, known=comma_separated(FIGURES)))
    return name


def draw_with_footer(name: str, picture: Picture, evidence: Evidence, options: FigureOptions) -> Figure:
    """Draw the named figure's picture, with a footer that says where its numbers came from."""
    experiment = PLAIN if evidence.is_run else FIGURES[name].needs[0]
    footer = picture.text.footer or figure_footer(evidence.plan, evidence.deals_of(experiment), picture.bots)
    return picture.draw(picture.text._replace(footer=footer), options)


def figures_in(evidence: Evidence) -> list[str]:
    """Return the names of the figures that can be drawn from the evidence."""
    if evidence.is_run:
        return [name for name, recipe in FIGURES.items() if recipe.in_run(evidence.plan)]
    return [name for name in FIGURES if name not in evidence.omitted]


def evidence_for(
    names: Iterable[str],
    source: PathLike | Run | None,
    jobs: int | None,
    progress: Progress | None = None,
    **settings: Any,
) -> Evidence:
    """Open the source, or measure what the named figures need. No names stands for a whole report."""
    if source is None:
        needs = {each for name in names for each in FIGURES[name].needs}
        return measure(jobs=jobs, only=needs or EXPERIMENTS.keys(), progress=progress, **settings)
    for setting, value in settings.items():
        if value is not None:
            raise BadInput(
                _("{name} cannot go with saved data, which is drawn as it was measured", name=setting)
            )
    evidence = evidence_of_run(source) if isinstance(source, Run) else open_evidence(source)
    for name in names:
        if name not in figures_in(evidence):
            raise BadInput(NOT_SAVED(name=name, known=comma_separated(figures_in(evidence))))
    return evidence
