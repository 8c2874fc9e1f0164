"""Questions and their answers in words, the same around a table and on a figure."""

from collections.abc import Callable, Sequence
from math import isnan

from analyzer.common.language import Phrase, _, pgettext
from analyzer.common.numbers import chance, interval_text, percent, places_for, share_text, signed
from analyzer.common.statistics import THIN
from analyzer.common.terms import (
    CALL_NAMES,
    MARGIN_EXPLAINED,
    NO_TRUMP_NAME,
    SPAN,
    capitalised,
    comma_separated,
)
from analyzer.conditions.condition import EVERY_HAND, AllOf, Part, joined, parts_of
from analyzer.conditions.possibility import is_possible
from analyzer.conditions.quantities import TRUMP, KnownWhen, Term
from analyzer.conditions.wording import condition_text, condition_words, term_name, value_text
from analyzer.drawing.readings import Reading, Unit
from analyzer.game.auction import PASS
from analyzer.game.cards import NO_TRUMP
from analyzer.study.chart.answer import NO_TRUMPS_TO_COUNT, ChartAnswer
from analyzer.study.chart.measures import MEASURES, TrialDesign, typed_name
from analyzer.study.chart.question import ChartQuestion
from analyzer.study.simulation.wording import UNFINISHED, left_out_text
from analyzer.study.trials.rules import TriedRule

RARE = 10 * THIN  # hands in all: with fewer, most groups will be thin

TITLE = Phrase("{asked}, by {by}?")
COMPARED = Phrase("{measures}, by {by}")
UNGROUPED_TITLE = Phrase("{asked}?")
ALONGSIDE = Phrase(" and ")
RULE_ASKED = Phrase("What does this {choice} gain")
RULE_CHANGES = Phrase("What does this {choice} change")

DESIGNS = {
    TrialDesign.HOLDING: Phrase("Counts only the hands on which the bots chose to {call}."),
    TrialDesign.DEFENDING: Phrase("Counts only the hands that defended a declare or a reveal."),
    TrialDesign.SHARE: Phrase("The shares of all groups add up to 100%."),
    TrialDesign.FORCED: Phrase(
        "One seat a deal, in rotation, must {call} whatever its hand; the others pass."
    ),
    TrialDesign.GAIN: Phrase(
        "Every hand counts, good or bad. Each is played twice: laid for a {call}, and laid for a {baseline}. "
        "The others may still call. Bids and kept cards are those of the {call}."
    ),
    TrialDesign.CHOSEN_GAIN: Phrase(
        "Counts only the hands on which the bot chose to {call}. Each is played again, laid for a pass."
    ),
}
ORDINARY = Phrase("Counts only the hands that held no premium.")
OVERCALLED = Phrase("A {call} that is overcalled does not count.")
RULE_EXPLAINED = Phrase(
    "Each hand is played twice in the same deal, with the {choice} that the advanced bot likes best on each "
    "side. Above zero, the one tried comes out higher."
)
GROUPED_BY_TRIED = Phrase("Hands are grouped by the {choice} tried.")
DESCRIBES = Phrase("This describes what the bots chose to do, not what another choice would gain.")
ONLY_LEADERS = Phrase("Only seat 1 makes the first lead.")
SAME_START = Phrase("Up to this turn in trick {trick}, the bots play as they like, and alike both times.")
MATCHED = Phrase("{matched:,} of {examined:,} hands meet the condition ({share}).")
HAD_A_CHOICE = Phrase("{counted:,} of {matched:,} hands had a {choice} on each side.")
OVERALL = Phrase(
    "In all: {value} ({interval}), of {count:,} hand.", "In all: {value} ({interval}), of {count:,} hands."
)
NONE_MET = Phrase(
    "None of {examined:,} hands met the condition: it is impossible, or too rare for so few deals. "
    "Loosen it, or raise --deals."
)
NONE_COMPARED = Phrase(
    "Nothing could be compared: of {matched:,} hands, {able:,} had a {choice} that meets the rule, and none "
    "also had one to set against it."
)
NONE_ABLE = Phrase("No {choice} met the rule: 0 of {matched:,} hands had one.")
NONE_CALLED = Phrase("The bots played none of these hands that way. The measure {measure} makes them.")
NONE_COUNTED = Phrase("None of these hands counts for this measure and these groups.")
FEW = Phrase(
    "Only {count:,} such hand was found. About {deals:,} deals (--deals) would give {hands:,} of them.",
    "Only {count:,} such hands were found. About {deals:,} deals (--deals) would give {hands:,} of them.",
)
NO_TRUMP_COUNTED = Phrase("In a no-trump deal, every hand counts as having 0 trumps.")


def title_of(answers: Sequence[ChartAnswer]) -> str:
    _, by, measure, rule, _ = answers[0].question
    is_twice = len(by) > 1 and by[0].quantity is by[1].quantity
    groups = pgettext("between short labels", " and ").join(term_name(term, scoped=is_twice) for term in by)
    if rule:
        is_gain = any(answer.question.measure.unit is Unit.SIGNED for answer in answers)
        asked = (RULE_ASKED if is_gain else RULE_CHANGES)(choice=rule.choice())
    elif not measures_differ(answers):
        asked = measure.question()
    else:
        *others, last = dict.fromkeys(answer.question.measure.label().lower() for answer in answers)
        measures = comma_separated(others) + ALONGSIDE() + last
        return capitalised(COMPARED(measures=measures, by=groups) if by else measures)
    return TITLE(asked=asked, by=groups) if by else UNGROUPED_TITLE(asked=asked)


def measure_label(question: ChartQuestion) -> str:
    measure = question.measure
    label = (measure.gain if question.rule and measure.gain else measure.label)()
    return _("{label} (percentage points)", label=label) if question.in_percentage_points else label


def series_names(answers: Sequence[ChartAnswer]) -> list[str]:
    """Name each of the things compared by what sets it apart: its condition, its measure or both."""

    def name(question: ChartQuestion) -> str:
        condition, measure = condition_text(question.condition), measure_label(question)
        if not conditions_differ(answers):
            return measure
        return (
            _("{first}: {second}", first=measure, second=condition) if measures_differ(answers) else condition
        )

    return [name(answer.question) for answer in answers]


def conditions_differ(answers: Sequence[ChartAnswer]) -> bool:
    return len({answer.question.condition for answer in answers}) > 1


def measures_differ(answers: Sequence[ChartAnswer]) -> bool:
    return len({answer.question.measure for answer in answers}) > 1


def rule_lines(rule: TriedRule | None) -> list[str]:
    if not rule:
        return []
    choice = rule.choice()
    other = (
        _("the best other {choice}", choice=choice) if rule.versus is None else condition_words(rule.versus)
    )
    tried = condition_words(rule.tried)
    if rule.stage is KnownWhen.LED and not (rule.is_lead and rule.trick == 1):
        tried = _("at trick {trick}, {rule}", trick=rule.trick, rule=tried)
    return [
        _("Tried: {rule}", choice=choice, rule=tried),
        _("Compared with: {rule}", choice=choice, rule=other),
    ]


def summary_of(answer: ChartAnswer) -> list[str]:
    """Say how the condition was understood, how many hands met it, and how they fared in all."""
    question, reading = answer.question, answer.overall
    # Without a condition, "every hand" would be wrong for a measure that counts only some.
    is_selective = question.rule or question.measure.design is TrialDesign.CHOSEN_GAIN
    lines = [] if is_selective and question.condition == EVERY_HAND else [condition_text(question.condition)]
    lines += rule_lines(question.rule)
    if 0 < answer.matched < answer.examined:
        share = share_text(answer.matched, answer.examined)
        lines.append(MATCHED(matched=answer.matched, examined=answer.examined, share=share))
    if not reading:
        return [*lines, why_empty(answer)]
    if question.rule:
        choice = question.rule.choice()
        lines.append(
            HAD_A_CHOICE(counted=reading.hands + answer.hopeless, matched=answer.matched, choice=choice)
        )
    if question.measure.design is TrialDesign.SHARE:
        return lines
    value, interval = number_text(question, reading.value), range_text(question, reading)
    if question.unit is Unit.RATE:
        value, interval = _rate_cells(reading, chance)
        interval += "%"
    return [
        *lines,
        OVERALL(value=value, interval=interval, count=reading.hands),
    ]


def why_empty(answer: ChartAnswer) -> str:
    """Say why an answer has no groups."""
    _, _, measure, rule, _ = answer.question
    if not answer.matched:
        return NONE_MET(examined=answer.examined)
    if rule and not answer.hopeless and measure.design is not TrialDesign.DEFENDING:
        cause = NONE_COMPARED if answer.could_follow else NONE_ABLE
        return cause(matched=answer.matched, able=answer.could_follow, choice=rule.choice())
    forcing = {TrialDesign.HOLDING: TrialDesign.FORCED, TrialDesign.CHOSEN_GAIN: TrialDesign.GAIN}.get(
        measure.design
    )
    if forcing and measure.call != PASS and not answer.hopeless:
        forced = next(each for each in MEASURES if (each.design, each.call) == (forcing, measure.call))
        return NONE_CALLED(measure=typed_name(forced))
    return NONE_COUNTED()


def notes_of(answers: Sequence[ChartAnswer]) -> list[str]:
    """Say what a reader needs to know of the experiments."""
    notes = [] if answers[0].deals == answers[0].wanted else [UNFINISHED()]
    labels = [measure_label(answer.question) for answer in answers]
    notes += _labelled_if_unlike(labels, [_design_note(answer.question) for answer in answers])
    notes += _labelled_if_unlike(series_names(answers), [_hopeless_note(answer) for answer in answers])
    notes += _labelled_if_unlike(series_names(answers), [_too_close_note(answer) for answer in answers])
    notes += [note for answer in answers for note in _notes_on_terms(answer.question)]
    return [note for note in dict.fromkeys(notes) if note]


def _labelled_if_unlike(labels: Sequence[str], notes: Sequence[str]) -> list[str]:
    if len(set(notes)) == 1:
        return [notes[0]]
    return [
        _("{first}: {second}", first=label, second=note)
        for label, note in zip(labels, notes, strict=True)
        if note
    ]


def _hopeless_note(answer: ChartAnswer) -> str:
    counted = answer.overall.hands if answer.overall else 0
    is_told = answer.question.without_hopeless and answer.hopeless + counted
    return left_out_text(answer.hopeless, counted) if is_told else ""


def _too_close_note(answer: ChartAnswer) -> str:
    """A plain figure has no ranges, and its longest bar fills the width however little it measures."""
    reading = answer.overall
    if answer.question.rule and reading and reading.low <= 0 <= reading.high:
        return _("Over all these hands, the difference is too small to tell from chance.")
    return ""


def _design_note(question: ChartQuestion) -> str:
    _, _, measure, rule, _ = question
    if rule:
        return RULE_EXPLAINED(choice=rule.choice())
    if (measure.design, measure.call) == (TrialDesign.HOLDING, PASS):
        return ORDINARY()
    note = DESIGNS.get(measure.design, OVERCALLED if measure.call != PASS else None)
    return note(call=CALL_NAMES[measure.call](), baseline=CALL_NAMES[measure.baseline]()) if note else ""


def _notes_on_terms(question: ChartQuestion) -> list[str]:
    condition, by, measure, rule, _ = question
    notes = []
    if rule and any(term.stage is rule.stage for term in by):
        notes.append(GROUPED_BY_TRIED(choice=rule.choice()))
    if rule and measure.design is TrialDesign.DEFENDING:
        notes.append(DESIGNS[TrialDesign.DEFENDING]())
    is_about_lead = rule.is_lead if rule else any(term.stage is KnownWhen.LED for term in question.terms)
    if is_about_lead and (not rule or rule.trick == 1):
        notes.append(ONLY_LEADERS())
    if rule and rule.trick > 1:
        notes.append(SAME_START(trick=rule.trick))
    if not rule and any(term.stage is KnownWhen.LED or term.scope == "laid" for term in question.terms):
        notes.append(DESCRIBES())
    if measure.unit is Unit.SIGNED:
        notes.append(MARGIN_EXPLAINED())
    at_no_trump = joined(
        AllOf, [condition, Part(Term(TRUMP), frozenset([NO_TRUMP])), rule.tried if rule else EVERY_HAND]
    )
    if any(part.term.quantity.is_of_trumps for part in parts_of(condition)) and is_possible(at_no_trump):
        notes.append(NO_TRUMP_COUNTED())
    return notes


def rarity_of(answers: Sequence[ChartAnswer]) -> list[str]:
    """Say how many deals the rarest of the things compared needs. This has no place on a figure."""
    found = min((answer.overall.hands for answer in answers if answer.overall), default=RARE)
    if found >= RARE:
        return []
    return [FEW(count=found, deals=int(float(f"{answers[0].deals * RARE / found:.2g}")), hands=RARE)]


def group_heading(term: Term) -> str:
    return capitalised(term_name(term))


def group_label(term: Term, value: int) -> str:
    return NO_TRUMP_NAME() if value == NO_TRUMPS_TO_COUNT else value_text(term.quantity, value)


def table_cells(question: ChartQuestion, reading: Reading) -> tuple[str, str]:
    """Write a reading and its 95% range."""
    if question.unit is Unit.RATE:
        return _rate_cells(reading, lambda rate, places: f"{percent(rate, places)}%")
    places = 1 if question.measure.is_rate else 2
    return number_text(question, reading.value, places), range_text(question, reading, places)


def _rate_cells(reading: Reading, written: Callable[[float, int], str]) -> tuple[str, str]:
    places = places_for(reading.value)
    return reading.all_or_none or written(reading.value, places), interval_text(
        reading.low, reading.high, places
    )


def number_text(question: ChartQuestion, value: float, places: int = 1) -> str:
    if question.unit is Unit.PLAIN:
        return f"{value:.{places}f}"
    return signed(100 * value if question.in_percentage_points else value, places)


def range_text(question: ChartQuestion, reading: Reading, places: int = 1) -> str:
    """Write the 95% range, or a dash where one hand gives none."""
    if isnan(reading.low):
        return "–"
    return SPAN(
        low=number_text(question, reading.low, places), high=number_text(question, reading.high, places)
    )
