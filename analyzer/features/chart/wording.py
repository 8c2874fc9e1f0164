"""Questions and their answers in words, the same around a table and on a figure."""

from collections.abc import Sequence
from math import isnan

from analyzer.analysis.conditions.condition import EVERY_HAND, AllOf, Part, joined, parts_of
from analyzer.analysis.conditions.possibility import is_possible
from analyzer.analysis.conditions.quantities import TRUMP, Stage, Term
from analyzer.analysis.conditions.rules import CHOICE_NAMES, Rule
from analyzer.analysis.conditions.wording import condition_text, condition_words, term_name, value_text
from analyzer.common.language import Phrase
from analyzer.common.statistics import THIN
from analyzer.common.terms import (
    CALL_NAMES,
    MARGIN_EXPLAINED,
    NO_TRUMP_NAME,
    SPAN,
    capitalised,
    comma_separated,
)
from analyzer.features.chart.answer import NO_TRUMPS_TO_COUNT, Answer, Cell
from analyzer.features.chart.measures import MEASURES, Design
from analyzer.features.chart.question import Question
from analyzer.game.auction import PASS
from analyzer.game.cards import NO_TRUMP
from analyzer.output.drawing.readings import Unit
from analyzer.output.numbers import interval_text, percent, share_text, signed
from analyzer.output.run_wording import UNFINISHED
from analyzer.output.success_tables import left_out_text

RARE = 10 * THIN  # hands in all: with fewer, most groups will be thin

TITLE, BOTH = Phrase("{asked}, by {by}?", "{asked}（{by}別）"), Phrase(" and ", "・")
COMPARED = Phrase("{measures}, by {by}", "{by}別の{measures}")
UNGROUPED_TITLE = Phrase("{asked}?", "{asked}")
ALONGSIDE = Phrase(" and ", "と")
RULE_ASKED = Phrase("What does this {choice} gain", "この{choice}はどれだけ得か")
RULE_CHANGES = Phrase("What does this {choice} change", "この{choice}で何が変わるか")
IN_PERCENTAGE_POINTS = Phrase("{label} (percentage points)", "{label}（パーセントポイント）")
PAIR = Phrase("{first}: {second}", "{first}：{second}")
TRIED = Phrase("Tried: {rule}", "試す手：{rule}")
VERSUS = Phrase("Compared with: {rule}", "比べる手：{rule}")
ANY_OTHER = Phrase("the best other {choice}", "それ以外で最善の{choice}")

DESIGNS = {
    Design.HOLDING: Phrase(
        "Counts only the hands on which the bots chose to {call}.",
        "ボットが自分で{call}を選んだ手札だけを数えています。",
    ),
    Design.DEFENDING: Phrase(
        "Counts only the hands that defended a declare or a reveal.",
        "デクレアかリビールの守備側になった手札だけを数えています。",
    ),
    Design.SHARE: Phrase(
        "The shares of all groups add up to 100%.", "すべての項目の割合を足すと100%になります。"
    ),
    Design.FORCED: Phrase(
        "One seat a deal, in rotation, must {call} whatever its hand; the others pass.",
        "毎ラウンド、順番に1人が手札にかかわらず{call}し、ほかの2人はパスします。",
    ),
    Design.GAIN: Phrase(
        "Every hand counts, good or bad. Each is played twice: laid for a {call}, and laid for a {baseline}. "
        "The others may still call. Bids and kept cards are those of the {call}.",
        "よい手も悪い手も、すべての手札を数えています。同じ手札を、{call}する場合と{baseline}する場合の2回プレイして"
        "比べました（ほかの人も宣言できます）。ビッドと残した9枚は、{call}する場合のものです。",
    ),
    Design.CHOSEN_GAIN: Phrase(
        "Counts only the hands on which the bot chose to {call}. Each is played again, laid for a pass.",
        "ボットが自分で{call}を選んだ手札だけを数え、同じ手札でパスした場合と比べています。",
    ),
}
ORDINARY = Phrase(
    "Counts only the hands that held no premium.", "デクレアもリビールもしなかった手札だけを数えています。"
)
OVERCALLED = Phrase(
    "A {call} that is overcalled does not count.", "ほかの人に権利を取られた{call}は数えません。"
)
RULE_EXPLAINED = Phrase(
    "Each hand is played twice in the same deal, with the {choice} "
    "that the advanced bot likes best on each side. "
    "Above zero, the one tried comes out higher.",
    "同じ配札を2回プレイし、それぞれで上級ボットが最善とみる{choice}を使いました。"
    "プラスなら、試す{choice}のほうが値が大きくなります。",
)
TOO_CLOSE = Phrase(
    "Over all these hands, the difference is too small to tell from chance.",
    "全体で見ると、差は誤差の範囲内です。",
)
GROUPED_BY_TRIED = Phrase("Hands are grouped by the {choice} tried.", "分類は、試す{choice}によります。")
DESCRIBES = Phrase(
    "This describes what the bots chose to do, not what another choice would gain.",
    "これはボットが選んだ結果の集計で、別の選択との損得を比べたものではありません。",
)
ONLY_LEADERS = Phrase("Only seat 1 makes the first lead.", "最初にリードするのは席1だけです。")
MATCHED = Phrase(
    "{matched:,} of {examined:,} hands meet the condition ({share}).",
    "条件に合う手札は {examined:,} 回中 {matched:,} 回（{share}）。",
)
HAD_A_CHOICE = Phrase(
    "{counted:,} of {matched:,} hands had a {choice} on each side.",
    "どちらの{choice}も選べた手札は {matched:,} 回中 {counted:,} 回。",
)
OVERALL = Phrase(
    "In all: {value} ({interval}), of {hands:,} {hands:hand|hands}.",
    "全体では {value}（{interval}、{hands:,} 回）。",
)
NONE_MET = Phrase(
    "None of {examined:,} hands met the condition: it is impossible, or too rare for so few deals. "
    "Loosen it, or raise --deals.",
    "{examined:,} 回の手札に、条件に合うものはありませんでした。"
    "ありえない条件か、このラウンド数では出ないほど"
    "まれな条件です。条件をゆるめるか、--deals を増やしてください。",
)
NONE_COMPARED = Phrase(
    "Nothing could be compared: of {matched:,} hands, {able:,} had a {choice} that meets the rule, "
    "and none also had one to set against it.",
    "比べられる手札がありませんでした。{matched:,} 回の手札のうち、"
    "ルールを満たす{choice}があったのは {able:,} 回で、"
    "比べる相手の{choice}もあったものは0回です。",
)
NONE_ABLE = Phrase(
    "No {choice} met the rule: 0 of {matched:,} hands had one.",
    "ルールを満たす{choice}はありませんでした（{matched:,} 回の手札のうち0回）。",
)
NONE_CALLED = Phrase(
    "The bots played none of these hands that way. The measure {measure} makes them.",
    "ボットがそのようにプレイした手札はありませんでした。指標「{measure}」なら強制して調べられます。",
)
NONE_COUNTED = Phrase(
    "None of these hands counts for this measure and these groups.",
    "この指標と分類で数えられる手札はありませんでした。",
)
FEW = Phrase(
    "Such hands are rare in this run: {found:,} {found:was|were} "
    "found. About {deals:,} deals (--deals) would "
    "give {hands:,} of them.",
    "この実行では該当する手札が {found:,} 回しかありません。{hands:,} "
    "回集めるには、約 {deals:,} ラウンド（--deals）が必要です。",
)
NO_TRUMP_COUNTED = Phrase(
    "In a no-trump deal, every hand counts as having 0 trumps.",
    "ノートランプのラウンドは、切り札0枚として数えています。",
)


def title_of(answers: Sequence[Answer]) -> str:
    _, by, measure, rule, _ = answers[0].question
    is_twice = len(by) > 1 and by[0].quantity is by[1].quantity
    groups = BOTH().join(term_name(term, scoped=is_twice) for term in by)
    if rule:
        is_gain = any(answer.question.measure.unit is Unit.SIGNED for answer in answers)
        asked = (RULE_ASKED if is_gain else RULE_CHANGES)(choice=CHOICE_NAMES[rule.stage]())
    elif not measures_differ(answers):
        asked = measure.question()
    else:
        *others, last = dict.fromkeys(answer.question.measure.label().lower() for answer in answers)
        measures = comma_separated(others) + ALONGSIDE() + last
        return capitalised(COMPARED(measures=measures, by=groups) if by else measures)
    return TITLE(asked=asked, by=groups) if by else UNGROUPED_TITLE(asked=asked)


def measure_label(question: Question) -> str:
    measure = question.measure
    label = (measure.gain if question.rule and measure.gain else measure.label)()
    return IN_PERCENTAGE_POINTS(label=label) if question.in_percentage_points else label


def series_names(answers: Sequence[Answer]) -> list[str]:
    """Name each of the things compared by what sets it apart: its condition, its measure or both."""

    def name(question: Question) -> str:
        condition, measure = condition_text(question.condition), measure_label(question)
        if not conditions_differ(answers):
            return measure
        return PAIR(first=measure, second=condition) if measures_differ(answers) else condition

    return [name(answer.question) for answer in answers]


def conditions_differ(answers: Sequence[Answer]) -> bool:
    return len({answer.question.condition for answer in answers}) > 1


def measures_differ(answers: Sequence[Answer]) -> bool:
    return len({answer.question.measure for answer in answers}) > 1


def rule_lines(rule: Rule | None) -> list[str]:
    if not rule:
        return []
    choice = CHOICE_NAMES[rule.stage]()
    other = ANY_OTHER(choice=choice) if rule.versus is None else condition_words(rule.versus)
    return [TRIED(choice=choice, rule=condition_words(rule.tried)), VERSUS(choice=choice, rule=other)]


def summary_of(answer: Answer) -> list[str]:
    """Say how the condition was understood, how many hands met it, and how they fared in all."""
    question, cell = answer.question, answer.overall
    # Without a condition, "every hand" would be wrong for a measure that counts only some.
    is_selective = question.rule or question.measure.design is Design.CHOSEN_GAIN
    lines = [] if is_selective and question.condition == EVERY_HAND else [condition_text(question.condition)]
    lines += rule_lines(question.rule)
    if 0 < answer.matched < answer.examined:
        share = share_text(answer.matched, answer.examined)
        lines.append(MATCHED(matched=answer.matched, examined=answer.examined, share=share))
    if not cell:
        return [*lines, why_empty(answer)]
    if question.rule:
        choice = CHOICE_NAMES[question.rule.stage]()
        lines.append(
            HAD_A_CHOICE(counted=cell.hands + answer.hopeless, matched=answer.matched, choice=choice)
        )
    if question.measure.design is Design.SHARE:
        return lines
    interval = range_text(question, cell) + "%" * (question.unit is Unit.RATE)
    return [*lines, OVERALL(value=figure_text(question, cell.value), interval=interval, hands=cell.hands)]


def why_empty(answer: Answer) -> str:
    """Say why an answer has no groups."""
    _, _, measure, rule, _ = answer.question
    if not answer.matched:
        return NONE_MET(examined=answer.examined)
    if rule and not answer.hopeless and measure.design is not Design.DEFENDING:
        cause = NONE_COMPARED if answer.able else NONE_ABLE
        return cause(matched=answer.matched, able=answer.able, choice=CHOICE_NAMES[rule.stage]())
    forcing = {Design.HOLDING: Design.FORCED, Design.CHOSEN_GAIN: Design.GAIN}.get(measure.design)
    if forcing and measure.call != PASS and not answer.hopeless:
        forced = next(each for each in MEASURES if (each.design, each.call) == (forcing, measure.call))
        return NONE_CALLED(measure=forced.name())
    return NONE_COUNTED()


def notes_of(answers: Sequence[Answer]) -> list[str]:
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
    return [PAIR(first=label, second=note) for label, note in zip(labels, notes, strict=True) if note]


def _hopeless_note(answer: Answer) -> str:
    counted = answer.overall.hands if answer.overall else 0
    is_told = answer.question.without_hopeless and answer.hopeless + counted
    return left_out_text(answer.hopeless, counted) if is_told else ""


def _too_close_note(answer: Answer) -> str:
    """A plain figure has no ranges, and its longest bar fills the width however little it measures."""
    cell = answer.overall
    return TOO_CLOSE() if answer.question.rule and cell and cell.low <= 0 <= cell.high else ""


def _design_note(question: Question) -> str:
    _, _, measure, rule, _ = question
    if rule:
        return RULE_EXPLAINED(choice=CHOICE_NAMES[rule.stage]())
    if (measure.design, measure.call) == (Design.HOLDING, PASS):
        return ORDINARY()
    note = DESIGNS.get(measure.design, OVERCALLED if measure.call != PASS else None)
    return note(call=CALL_NAMES[measure.call](), baseline=CALL_NAMES[measure.baseline]()) if note else ""


def _notes_on_terms(question: Question) -> list[str]:
    condition, by, measure, rule, _ = question
    notes = []
    if rule and any(term.stage is rule.stage for term in by):
        notes.append(GROUPED_BY_TRIED(choice=CHOICE_NAMES[rule.stage]()))
    if rule and measure.design is Design.DEFENDING:
        notes.append(DESIGNS[Design.DEFENDING]())
    if any(term.stage is Stage.LED for term in question.terms) or (rule and rule.stage is Stage.LED):
        notes.append(ONLY_LEADERS())
    if not rule and any(term.stage is Stage.LED or term.scope == "laid" for term in question.terms):
        notes.append(DESCRIBES())
    if measure.unit is Unit.SIGNED:
        notes.append(MARGIN_EXPLAINED())
    at_no_trump = joined(
        AllOf, [condition, Part(Term(TRUMP), frozenset([NO_TRUMP])), rule.tried if rule else EVERY_HAND]
    )
    if any(part.term.quantity.is_of_trumps for part in parts_of(condition)) and is_possible(at_no_trump):
        notes.append(NO_TRUMP_COUNTED())
    return notes


def rarity_of(answers: Sequence[Answer]) -> list[str]:
    """Say how many deals the rarest of the things compared needs. This has no place on a figure."""
    found = min((answer.overall.hands for answer in answers if answer.overall), default=RARE)
    if found >= RARE:
        return []
    return [FEW(found=found, deals=int(float(f"{answers[0].deals * RARE / found:.2g}")), hands=RARE)]


def group_heading(term: Term) -> str:
    return capitalised(term_name(term))


def group_label(term: Term, value: int) -> str:
    return NO_TRUMP_NAME() if value == NO_TRUMPS_TO_COUNT else value_text(term.quantity, value)


def figure_text(question: Question, value: float, places: int = 1) -> str:
    if question.unit is Unit.RATE:
        return f"{percent(value, places)}%"
    if question.unit is Unit.PLAIN:
        return f"{value:.{places}f}"
    return signed(100 * value if question.in_percentage_points else value, places)


def range_text(question: Question, cell: Cell, places: int = 1) -> str:
    """Write the 95% range, or a dash where one hand gives none."""
    if isnan(cell.low):
        return "–"
    if question.unit is Unit.RATE:
        return interval_text(cell.low, cell.high, places)
    return SPAN(low=figure_text(question, cell.low, places), high=figure_text(question, cell.high, places))
