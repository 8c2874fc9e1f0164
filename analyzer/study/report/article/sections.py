"""The article: its opening, its sections in order, and its appendix. Every result comes from the evidence."""

from collections.abc import Sequence

from analyzer.common.language import Phrase, _
from analyzer.common.statistics import THIN
from analyzer.common.user_text import shell_word
from analyzer.drawing.readings import Unit
from analyzer.game.auction import CALLS, PASS
from analyzer.game.cards import NO_TRUMP
from analyzer.game.names import trump_code, trump_text
from analyzer.game.rules import REVISED
from analyzer.game.rules_writing import rules_line, rules_sentence
from analyzer.study.comparison import wording as compared
from analyzer.study.matches.luck_and_skill import first_dealer_edge
from analyzer.study.matches.wording import DEALER_GAINS, DEALER_LOSES, TOO_FEW, dealer_text, length_text
from analyzer.study.report.article import calling
from analyzer.study.report.article.blocks import (
    TOO_FEW_DEALS,
    Block,
    NamedFigure,
    Section,
    ShellCommand,
    TextTable,
    Tip,
    results_table,
    why_no_advice,
)
from analyzer.study.report.article.experts import among_experts
from analyzer.study.report.article.good_hands import good_hands
from analyzer.study.report.article.sayings import sayings
from analyzer.study.report.article.strategy import strategy_sections
from analyzer.study.report.experiments.calls import PREMIUMS
from analyzer.study.report.experiments.evidence import Evidence
from analyzer.study.report.experiments.matches import GAME, NINE_DEALS, matches_of
from analyzer.study.report.experiments.strategy import STRATEGY
from analyzer.study.report.experiments.variants import VARIANTS, variants_of
from analyzer.study.report.figures.catalogue import FIGURES, figures_in
from analyzer.study.report.figures.overview import deals_needed_text
from analyzer.study.report.wording import premium_name, rate_text, round_count, sentences
from analyzer.study.simulation.success_maps import made_rate
from analyzer.study.simulation.wording import game_text, left_out_text, plain_table_text, table_text

OPENING = Phrase(
    "What should you bid, which card should you play, and when should you show your bid? "
    "We had {bots} bots play {deals} deals of David Parlett's card game, and replayed many more with one "
    "decision changed."
)
POINTS_ARE_MARGIN = Phrase(
    "Gains and losses are in points of margin: "
    "your score for a deal, less the mean of the other two players' scores."
)
OLD_DATA = Phrase(
    "This data was saved by an earlier version, which did not measure everything that the article can cover. "
    "Run report without --from for the rest."
)

RATES = Phrase(
    "The bots make {ordinary} of their ordinary bids, {declares} of their declares and {reveals} of their "
    "reveals."
)
ORDINARY_RATE = Phrase(
    "The bots make {ordinary} of their ordinary bids. They called too seldom in these deals to give the "
    "rates of both declares and reveals."
)
HOPELESS = Phrase(
    "A few hands cannot show any bid that they could make, and play to spoil the others'. "
    "These rates and the maps of success count only real attempts."
)

MATCHES_TITLE = Phrase("Appendix: for a club organiser")
GAME_LASTS = Phrase("Allow about {usual:.0f} deals for a game to 100; nine in ten take {least} to {most}.")
DEALER_LEVEL = Phrase("Who deals first made no clear difference.")
IN_GAMES = Phrase("In {count:,} games to 100:")
IN_NINES = Phrase("In {count:,} matches of nine deals:")

REVISED_RULES = Phrase(
    "Under Parlett's revised rules no card is turned up: trump follows from how many bids were made in the "
    "deal before. A deal with a given trump is the same game, so what changes is how often each trump "
    "comes up."
)

ONLY_SOME = Phrase(
    "A saved run of simulate gives only these figures. For the whole report, run report without --from."
)
WHOSE = Phrase(
    "Every figure describes the bots that played ({bots}; {rules}), and people will differ. "
    "In the folds, ± and brackets give the 95% range, which covers sampling noise only. "
    "The text calls a difference clear at three standard errors, which is stricter than that range."
)
REPUBLISH = Phrase(
    "The figures may be republished, with the credit line “Made with ninety-nine-sim”. The fold under each "
    "section has their files. To draw this page again from its folder, without simulating:"
)
REDRAW = "ninety-nine-sim report --from . --out redrawn"


def opening(evidence: Evidence) -> list[str]:
    if evidence.is_run:
        return [WHOSE(bots=table_text(evidence.plan), rules=game_text(evidence.plan))]
    played = OPENING(deals=round_count(evidence.deals), bots=plain_table_text(evidence.plan))
    rules = evidence.plan.rules
    named = [] if rules.is_classic else [rules_sentence(rules)]
    return [played, *named, POINTS_ARE_MARGIN(), *([OLD_DATA()] if evidence.omitted else [])]


def sections(evidence: Evidence) -> list[Section]:
    """Return the sections, without empty paragraphs or tables, or figures that have too little to show."""
    figures = figures_in(evidence)
    if evidence.is_run:
        return [Section("figures", _("The figures of this run"), [ONLY_SOME(), *map(NamedFigure, figures)])]
    written = [
        *(strategy_sections(evidence) if evidence[STRATEGY] else []),
        calling.declaring(evidence),
        calling.certainty(evidence),
        calling.revealing(evidence),
        good_hands(evidence),
        sayings(evidence),
        _success(evidence),
        _match_advice(evidence),
        *([_variants(evidence)] if VARIANTS in figures else []),
        _about(evidence),
    ]

    def with_content(blocks: Sequence[Block]) -> list[Block]:
        may_draw = TOO_FEW_DEALS() not in blocks  # a figure under those words would seem to give advice

        def has_content(block: Block) -> bool:
            if isinstance(block, NamedFigure):
                is_known = may_draw and block.name in figures
                return is_known and not FIGURES[block.name].picture(evidence).is_thin
            return bool(block.rows if isinstance(block, TextTable) else block)

        return list(filter(has_content, blocks))

    return [
        each._replace(
            blocks=with_content(each.blocks) or [TOO_FEW_DEALS()], details=with_content(each.details)
        )
        for each in written
    ]


def findings(evidence: Evidence) -> list[Tip]:
    """Return the article's headlines, for the README."""
    return [tip for section in sections(evidence) for tip in section.headlines]


def _success(evidence: Evidence) -> Section:
    tallies = evidence.tallies
    rates = [made_rate(tallies.attempts, premium) for premium in range(CALLS)]
    ordinary, declares, reveals = (rate_text(each.value) for each in rates)
    paragraph = RATES(ordinary=ordinary, declares=declares, reveals=reveals)
    if any(each.is_thin for each in rates):
        paragraph = why_no_advice(evidence.plan.rules.scoring, *PREMIUMS)
    if paragraph == TOO_FEW_DEALS() and not rates[PASS].is_thin:
        paragraph = ORDINARY_RATE(ordinary=ordinary)
    hopeless = tallies.hopeless_count
    left_out = (
        sentences(HOPELESS(), left_out_text(hopeless, sum(each.hands for each in rates))) if hopeless else ""
    )
    results = [(premium_name(premium), each, Unit.RATE) for premium, each in enumerate(rates)]
    experts, expert_details = among_experts(evidence)
    maps = (f"{call}-success{hands}" for call in ("declare", "reveal") for hands in ("", "-forced"))
    details: list[Block] = [
        results_table(results),
        *expert_details,
        *map(NamedFigure, (*maps, "table-strength")),
    ]
    return Section(
        "success",
        _("Appendix: how often bids are made"),
        [paragraph, left_out, NamedFigure("ordinary-success"), *experts],
        details,
    )


def _match_advice(evidence: Evidence) -> Section:
    games, nines = matches_of(evidence, GAME), matches_of(evidence, NINE_DEALS)
    skill: list[Block] = [deals_needed_text(evidence), NamedFigure("match-length")]
    if games.count < THIN:
        return Section("organiser", MATCHES_TITLE(), [TOO_FEW(thin=THIN), *skill])
    edge = first_dealer_edge(games)
    dealer = (DEALER_LOSES if edge.value < 0 else DEALER_GAINS) if edge.is_clear else DEALER_LEVEL
    lasts = GAME_LASTS(usual=games.length.value, least=games.length_at(0.05), most=games.length_at(0.95))
    first = trump_text(games.rules.first_trump)
    starts = _("These games start with {trump}.", trump=first) if games.rules.base == REVISED else ""
    details = [
        sentences(kind(count=each.count), dealer_text(each))
        for kind, each in ((IN_GAMES, games), (IN_NINES, nines))
    ]
    return Section(
        "organiser",
        MATCHES_TITLE(),
        [sentences(lasts, starts, dealer()), *skill],
        [length_text(games), *details],
    )


def _variants(evidence: Evidence) -> Section:
    comparison = variants_of(evidence)
    table = TextTable(
        compared.table_head(_("Classic"), _("Revised")), list(compared.table_rows(comparison, by_trump=False))
    )
    command = ["ninety-nine-sim", "compare", *map(rules_line, comparison.sides)]
    if (first := comparison.sides[-1].first_trump) != NO_TRUMP:
        command += ["--first-trump", trump_code(first)]
    return Section(
        "revised",
        _("Appendix: classic or revised rules?"),
        [compared.finding(comparison), REVISED_RULES(), NamedFigure(VARIANTS)],
        [table, compared.HOW_TO_READ(), ShellCommand(" ".join(map(shell_word, command)))],
    )


def _about(evidence: Evidence) -> Section:
    whose = WHOSE(bots=plain_table_text(evidence.plan), rules=game_text(evidence.plan))
    return Section("about", _("About this report"), [whose, REPUBLISH(), ShellCommand(REDRAW)])
