"""The sections that teach the basic strategy: one for each paragraph of its file, in the file's order."""

from analyzer.bots.provenance import plain_bot_name
from analyzer.common.language import Phrase, _
from analyzer.common.terms import comma_separated
from analyzer.conditions.quantities import POINTS
from analyzer.conditions.system import Kind, Line, System
from analyzer.drawing.readings import Unit
from analyzer.engine.dealing import blank_batch
from analyzer.game.cards import bid_of
from analyzer.game.record import Stage
from analyzer.study.report.article.blocks import (
    Block,
    CardLink,
    NamedFigure,
    Section,
    TextTable,
    Tip,
    Tips,
    results_table,
)
from analyzer.study.report.article.hands import ExampleBlocks, checked_example, example_blocks
from analyzer.study.report.article.plain_words import PLAIN_WORDS
from analyzer.study.report.article.sign_changes import sign_change_text
from analyzer.study.report.example_hands import worked_name
from analyzer.study.report.experiments.calls import BASELINE
from analyzer.study.report.experiments.evidence import CheckedExample, Evidence
from analyzer.study.report.experiments.shapes import LONG_TRUMPS
from analyzer.study.report.experiments.strategy import STRATEGY, PricedPart, Worth, priced_parts, system_of
from analyzer.study.report.wording import change_text, exact_text, gain_text, hands_text, rate_text, sentences
from analyzer.study.systems.wording import HEADINGS
from analyzer.study.trials.hands import played_hands
from analyzer.study.trials.measuring import mean, rate

MOST_HEADLINES = 6
LEAST_HEADLINE = 1  # points, in the hands in which the line is used

OPENING = Phrase(
    "The basic strategy has {count} rules, which fit on one page. It was found by machine, and asks for "
    "nothing that you cannot do at the table."
)
STRENGTH = Phrase(
    "Against two {bot} bots it makes {made} of its bids, and its margin is {margin} a hand. "
    "On the same cards, it {change} compared with the {baseline} bot."
)
HOW_PRICED = Phrase(
    "A line's gain is what the strategy loses when that line alone is struck out. Lines cover for each "
    "other, so their gains do not add up. Lines are numbered as on the printed page, where headings count "
    "too."
)
METHOD = Phrase(
    "Each deal is played with the strategy in each seat, and again without each line and each part. A line "
    "is used in a hand if it narrows the lays, or chooses a call or a card. Each gain is also split by "
    "trumps dealt and by bid, and the text says so wherever it clearly turns into a loss."
)
USED = Phrase("It is used in {share}, and in those it {change}.")
UNCLEAR = Phrase("It is used in {share}, and these deals show no clear gain.")
NOT_HERE = Phrase("It is there for other tables: against opponents like these, you can do without it.")
TOO_RARE = Phrase("These deals are too few to price it.")
PART = Phrase("Together, these lines are used in {share}. In those, following them {change}.")
COUNTED = Phrase("This hand counts {terms}. That makes {total}, and leads to a bid of {bid}.")
WORKED = Phrase(
    "Line {number} chooses {choice}. Without that line the choice would be {rival}, which costs {gain}."
)
CHANCES = Phrase("The chance of making your bid would fall from {made} to {rival_made}.")
NO_LONG_TRUMPS = Phrase(
    "Why so few calls? Declaring with {trumps} trumps or more, and then playing by this strategy, {change} a "
    "time. If you play better than it does, see the later sections on declaring and revealing."
)


def strategy_sections(evidence: Evidence) -> list[Section]:
    """The file's first paragraph is its title, and the definitions that all the others need."""
    title, *parts = priced_parts(evidence[STRATEGY])
    worths = {line: worth for part in parts for line, worth in part.lines.items()}
    clear = [line for line, worth in worths.items() if worth.where_used.side_of(LEAST_HEADLINE) > 0]
    headlines = sorted(clear, key=lambda line: -worths[line].overall.value)[:MOST_HEADLINES]
    english = {line.number: line.text for line in system_of(evidence[STRATEGY], "en").lines}

    def tip(line: Line) -> Tip:
        words = PLAIN_WORDS.get(english[line.number])
        return Tip(words() if words else line.text, _worth_text(worths[line]), f"{line.number}. {line.text}")

    found = [_overview(evidence, title, len(worths))]
    for number, part in enumerate(parts, 1):
        example, tips = _worked_hand(evidence, number, part), {line: tip(line) for line in part.lines}
        blocks = [sentences(*part.notes), Tips([*tips.values()]), _summary(evidence, part), *example.shown]
        top = [each for line, each in tips.items() if line in headlines]
        found.append(Section(f"part-{number}", part.heading, blocks, [_table(part), *example.details], top))
    return found


def _overview(evidence: Evidence, title: PricedPart, lines: int) -> Section:
    sums = evidence[STRATEGY]
    margin, made, gain = mean(sums["margin"]), rate(sums["made"]), mean(sums["over_baseline"])
    bots = {"bot": plain_bot_name(evidence.plan.bots[0]), "baseline": plain_bot_name(BASELINE)}
    strength = STRENGTH(
        made=rate_text(made.value), margin=gain_text(margin.value), change=change_text(gain.value), **bots
    )
    blocks: list[Block] = [
        sentences(OPENING(count=lines), strength if gain.side_of() else ""),
        CardLink(),
        sentences(*title.notes),
        HOW_PRICED(),
        NamedFigure("strategy-parts"),
    ]
    results = [
        (_("Its margin a hand"), margin, Unit.SIGNED),
        (_("Its bids made"), made, Unit.RATE),
        (_("Its gain over the {baseline} bot", baseline=bots["baseline"]), gain, Unit.SIGNED),
        (
            _("Declaring with {trumps} trumps or more, and playing by it", trumps=LONG_TRUMPS),
            mean(sums["long_trumps_declared"]),
            Unit.SIGNED,
        ),
    ]
    details: list[Block] = [METHOD(), results_table(results)]
    return Section(STRATEGY, _("The basic strategy"), blocks, details)


def _worth_text(worth: Worth) -> str:
    if worth.where_used.is_thin:
        return TOO_RARE()
    words = USED if worth.where_used.side_of() else UNCLEAR
    return sentences(
        words(share=hands_text(worth.used.value), change=change_text(worth.where_used.value)),
        sign_change_text(worth.by_hand),
        NOT_HERE() if worth.where_used.side_of() < 0 else "",
    )


def _summary(evidence: Evidence, part: PricedPart) -> str:
    said = []
    if part.worth and part.worth.where_used.side_of():
        used, gain, _overall, by_hand = part.worth
        said += [
            PART(share=hands_text(used.value), change=change_text(gain.value)),
            sign_change_text(by_hand),
        ]
    declared = mean(evidence[STRATEGY]["long_trumps_declared"])
    if declared.side_of() < 0 and any(line.rule.kind is Kind.CALL for line in part.lines):
        said.append(NO_LONG_TRUMPS(trumps=LONG_TRUMPS, change=change_text(declared.value)))
    return sentences(*said)


def _table(part: PricedPart) -> TextTable:
    worths = {str(line.number): worth for line, worth in part.lines.items()}
    worths |= {_("All these"): part.worth} if part.worth else {}
    rows = [
        (name, f"{gain.hands:,}", exact_text(gain, Unit.SIGNED), exact_text(overall, Unit.SIGNED))
        for name, (_used, gain, overall, _by_hand) in worths.items()
    ]
    return TextTable([HEADINGS[0](), _("Hands that use it"), _("Gain in those"), _("Gain a hand")], rows)


def _worked_hand(evidence: Evidence, number: int, part: PricedPart) -> ExampleBlocks:
    line, example = part.example_line, checked_example(evidence, worked_name(number))
    if not (line and example):
        return ExampleBlocks([], [])
    chances = [CHANCES] if example.made - example.rival_made > 0.01 else []
    (picture, comment), details = example_blocks(
        evidence, worked_name(number), WORKED, *chances, number=line.number
    )
    count = _count_text(system_of(evidence[STRATEGY]), example) if example.view.stage is Stage.BID else ""
    return ExampleBlocks([picture, sentences(count, str(comment))], details)


def _count_text(system: System, example: CheckedExample) -> str:
    """Work out the count of the twelve cards, term by term."""
    deal, view = blank_batch(1), example.view
    deal["hands"], deal["trump"] = view.hands, view.trump
    hands = played_hands(deal, view.turn)
    counts = [line.rule for line in system.lines if line.rule.adds_to is POINTS]
    points = {
        term.quantity.name() if term else "": weight * (int(term.of(hands)[0]) if term else 1)
        for rule in counts
        for weight, term in rule.total
    }
    terms = [
        _("{points} for {cards}", points=str(value).replace("-", "−"), cards=name)
        for name, value in points.items()
        if value
    ]
    if terms:
        return COUNTED(total=sum(points.values()), terms=comma_separated(terms), bid=bid_of(example.choice))
    return ""
