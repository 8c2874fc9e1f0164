"""Every figure by name, and `analyzer.figure`, which draws one."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple, Unpack

from matplotlib.figure import Figure

from analyzer.bots.names import parse_bot_name
from analyzer.common.argument_types import check_argument_types
from analyzer.common.chunks import Progress
from analyzer.common.console import checked_language, note
from analyzer.common.errors import BadInput
from analyzer.common.files.writing import PathLike
from analyzer.common.language import Phrase, _, speaking
from analyzer.common.terms import comma_separated
from analyzer.common.user_text import LONGEST_QUOTE, near_miss, normalized_word, quoted
from analyzer.drawing.options import DPI, WIDTH, FigureKeywords, FigureOptions, figure_options
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.study.report.data_file import open_evidence
from analyzer.study.report.experiments.crib_trials import CRIB
from analyzer.study.report.experiments.evidence import PLAIN, RUN, Evidence
from analyzer.study.report.experiments.leads import LEAD_EXPERIMENTS
from analyzer.study.report.figures import calls, cards, leads, overview
from analyzer.study.report.figures.maps import gain_map, share_map, success_map
from analyzer.study.report.figures.pictures import Picture
from analyzer.study.report.runner import EXPERIMENTS, evidence_of_run, measure
from analyzer.study.simulation.plan import Plan
from analyzer.study.simulation.run import Run
from analyzer.study.simulation.wording import figure_footer

NO_FIGURE = Phrase("there is no figure called {name}.{hint} The figures are: {known}")
NOT_SAVED = Phrase("the saved data lacks what the figure {name} needs. It can give: {known}")
EXPERT_IGNORED = Phrase(
    "Note: `expert` changes nothing. The rates among experts are stored with the weights, and "
    "scripts/expert_table.py measures them."
)


class Design(NamedTuple):
    picture: Callable[[Evidence], Picture]
    needs: tuple[str, ...]  # as `Evidence.has` takes them; the footer counts the deals of the first
    in_run: Callable[[Plan], bool] = lambda _: False  # whether a run of `simulate` has its tallies


def _is_free(plan: Plan) -> bool:
    return plan.force is None


def _has_calls(plan: Plan) -> bool:
    return plan.premiums and plan.force is None


FIGURES = {
    "when-to-declare": Design(calls.when_to_declare, ("calls.declare_gain",)),
    "declare-by-opponents": Design(calls.declare_by_opponents, ("calls", "opponents")),
    "when-to-reveal": Design(calls.when_to_reveal, ("calls.reveal_kind_gain",)),
    "what-to-lay": Design(cards.what_to_lay, ("lays.make_a_void",)),
    "first-lead": Design(partial(leads.leads_by_bid, PASS), (LEAD_EXPERIMENTS[PASS],)),
    "declare-defence": Design(partial(leads.leads_by_bid, DECLARE), (LEAD_EXPERIMENTS[DECLARE],)),
    "reveal-defence": Design(leads.leads_against_a_reveal, (LEAD_EXPERIMENTS[REVEAL],)),
    "void-worth": Design(cards.void_by_trumps, (f"{PLAIN}.void_by_trumps",)),
    "declare-gain": Design(partial(gain_map, DECLARE, False), ("calls",)),
    "declare-share": Design(share_map, ("calls",)),
    "declare-gain-forced": Design(partial(gain_map, DECLARE, True), ("calls",)),
    "reveal-gain": Design(partial(gain_map, REVEAL, False), ("calls",)),
    "reveal-gain-forced": Design(partial(gain_map, REVEAL, True), ("calls",)),
    "gain-by-shape": Design(calls.gain_by_shape, ("calls",)),
    "break-even": Design(calls.break_even_chance, ("calls",)),
    "gain-by-risk": Design(calls.gain_by_risk, (CRIB,)),
    "declare-success": Design(partial(success_map, DECLARE, False), (PLAIN,), _has_calls),
    "declare-success-forced": Design(
        partial(success_map, DECLARE, True), ("calls",), lambda plan: plan.force == "declare"
    ),
    "reveal-success": Design(partial(success_map, REVEAL, False), (PLAIN,), _has_calls),
    "reveal-success-forced": Design(
        partial(success_map, REVEAL, True), ("calls",), lambda plan: plan.force == "reveal"
    ),
    "ordinary-success": Design(partial(success_map, PASS, False), (PLAIN,), _is_free),
    "table-strength": Design(calls.table_strength, (PLAIN, "baseline")),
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
# `chart` means every hand by "declare-gain", where the report means chosen hands. These names agree in both.
ALIASES = {
    "declare-gain-chosen": "declare-gain",
    "declare-gain-all": "declare-gain-forced",
    "reveal-gain-chosen": "reveal-gain",
    "reveal-gain-all": "reveal-gain-forced",
}
DESIGNS = FIGURES | {alias: FIGURES[name] for alias, name in ALIASES.items()}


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
    width: float | None = WIDTH,
    height: float | None = None,
    dpi: int | None = DPI,
    **options: Unpack[FigureKeywords],
) -> Figure:
    """Draw one of the report's figures, such as "when-to-declare", and return it as a matplotlib `Figure`.

    `source` is the folder of a report or of a saved run, or a `Run`. Without one, the experiments that the
    figure needs are run. The other arguments are the flags of `ninety-nine-sim report`, among them `title`,
    `caption`, `scale`, `reference`, `bids`, `greyscale`, `editable_text` and `detailed`.

    Raises `BadInput` for an unknown name, a bad setting, or a source that lacks what the figure needs.
    """
    with speaking(checked_language(lang)):
        name, checked = figure_name(name), figure_options(width=width, height=height, dpi=dpi, **options)
        evidence = evidence_for([name], source, jobs, deals=deals, bot=bot, expert=expert, seed=seed)
        return draw(name, DESIGNS[name].picture(evidence), evidence, checked)


def figure_name(typed: str) -> str:
    name = normalized_word(str(typed)).replace("_", "-")
    if name not in DESIGNS:
        hint = near_miss(name[:LONGEST_QUOTE], DESIGNS)
        raise BadInput(NO_FIGURE(name=quoted(typed), hint=hint, known=comma_separated(DESIGNS)))
    return name


def draw(name: str, picture: Picture, evidence: Evidence, options: FigureOptions) -> Figure:
    """Draw the named figure's picture, with a footer that says where its numbers came from."""
    experiment = RUN if evidence.has(RUN) else _needs(name, evidence)[0].partition(".")[0]
    footer = figure_footer(evidence.plan, evidence.deals_of(experiment), picture.bots)
    return picture.draw(picture.text._replace(footer=footer), options)


def figures_in(evidence: Evidence) -> list[str]:
    """Return the names of the figures that can be drawn from the evidence."""
    if evidence.has(RUN):
        return [name for name, design in FIGURES.items() if design.in_run(evidence.plan)]
    return [name for name in FIGURES if evidence.has(*_needs(name, evidence))]


def _needs(name: str, evidence: Evidence) -> tuple[str, ...]:
    """Data of format 1 has its own crib sheet."""
    return tuple("crib" if each == CRIB and evidence.has("crib") else each for each in DESIGNS[name].needs)


def evidence_for(
    names: Iterable[str],
    source: PathLike | Run | None,
    jobs: int | None,
    progress: Progress | None = None,
    **settings: Any,
) -> Evidence:
    """Open the source, or measure what the named figures need. No names stands for a whole report."""
    if source is None:
        if (expert := settings.pop("expert", None)) is not None:
            parse_bot_name(expert)
            note(EXPERT_IGNORED())
        needs = {each.partition(".")[0] for name in names for each in DESIGNS[name].needs}
        return measure(jobs=jobs, only=needs or EXPERIMENTS.keys(), progress=progress, **settings)
    for setting, value in settings.items():
        if value is not None:
            raise BadInput(
                _("{name} cannot go with saved data, which is drawn as it was measured", name=setting)
            )
    evidence = evidence_of_run(source) if isinstance(source, Run) else open_evidence(source)
    for name in names:
        if ALIASES.get(name, name) not in figures_in(evidence):
            raise BadInput(NOT_SAVED(name=name, known=comma_separated(figures_in(evidence))))
    return evidence
