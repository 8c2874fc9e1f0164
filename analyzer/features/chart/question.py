"""A writer's question: which hands, grouped by what, and what to measure."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple
from unicodedata import normalize

from analyzer.analysis.conditions.condition import AllOf, Condition, joined, parts_of, scopes_of
from analyzer.analysis.conditions.parsing import checked_scope, parse_groups, possible_condition
from analyzer.analysis.conditions.possibility import is_possible
from analyzer.analysis.conditions.quantities import BID, HOLDER_BID, PREMIUM, Stage, Term
from analyzer.analysis.conditions.rules import CHOICE_NAMES, Rule, parse_rule
from analyzer.analysis.conditions.wording import condition_text, term_name
from analyzer.common.errors import BadInput, error_location
from analyzer.common.language import Phrase
from analyzer.features.chart.measures import MEAN_MARGIN, MEASURES, SUCCESS, Design, Measure, parse_measures
from analyzer.game.auction import PASS
from analyzer.output.drawing.options import DEFAULT_OPTIONS, FigureOptions
from analyzer.output.drawing.readings import Unit

MOST_GROUPINGS, MOST_COMPARED = 2, 6
UNGROUPED = {"none", "nothing", "なし", "無し", "全体"}  # words for `--by`
BID_QUANTITIES = (BID, HOLDER_BID)

GROUPINGS = Phrase(
    "name one thing to group by, two different things, or `none`",
    "分類する項目を1つ、または異なる2つ指定してください。分類しないときは「なし」です",
)
NOT_BY_BID = Phrase(
    "--bids needs a figure that is grouped by bid. To count only some bids, add a part such as "
    "`bid 0 to 3` to the condition",
    "--bids は、ビッド別の図でだけ使えます。"
    "一部のビッドだけを数えるには、条件に「ビッド0〜3」のように書いてください",
)
TOO_MANY = Phrase(
    "a chart compares at most {most} things, and these conditions and measures make {count}",
    "1つの図で比べられるのは{most}通りまでですが、条件と指標の組み合わせが{count}通りあります",
)
REPEATED = Phrase("the same condition or measure is given twice", "同じ条件または指標が2回指定されています")
CALL_IS_TAKEN = Phrase(
    "the measure {measure} already settles the call, so ask about the call with one of these: {others}",
    "指標「{measure}」では宣言が決まっています。宣言で絞り込みや分類ができる指標: {others}",
)
KNOWN_TOO_LATE = Phrase(
    "{term} depends on the choice that is on trial, so choosing hands by it would bias the comparison",
    "「{term}」は比べる選択しだいで変わるので、これで絞り込みや分類をすると比較が偏ります",
)
NOT_FOR_RULES = Phrase(
    "a rule cannot be tried with the measure {measure}. Use one of these: {others}",
    "ルールの比較に指標「{measure}」は使えません。使える指標: {others}",
)
UNLIKE_MAPS = Phrase(
    "heat maps share one colour scale, so their measures must "
    "be of one kind. Group by one thing to draw these",
    "ヒートマップは同じ色の目盛りを使うので、種類の違う指標は並べられません。分類する項目を1つにすると描けます",
)
DEFENCE_IS_LATER = Phrase(
    "the measure {measure} suits only a rule about the first lead: bid cards are laid before anyone calls",
    "指標「{measure}」は、最初のリードのルールにだけ使えます。ビッドカードは宣言より前に伏せるためです",
)
NEEDS_RULE = Phrase("--versus needs a --rule to compare with", "--versus は --rule と一緒に指定してください")
RULE_CLASHES = Phrase(
    "no {choice} can meet both the condition and this side of the rule: {rule}",
    "条件と次の内容を同時に満たす{choice}はありえません: {rule}",
)


class Question(NamedTuple):
    """One condition with one measure. A chart that compares has several, with the same groups and rule."""

    condition: Condition
    by: tuple[Term, ...]
    measure: Measure
    rule: Rule | None = None
    without_hopeless: bool = False

    @property
    def terms(self) -> list[Term]:
        return [*(part.term for part in parts_of(self.condition)), *self.by]

    @property
    def seats(self) -> int:
        """How many hands of each deal are looked at."""
        return 1 if self.rule else self.measure.seats

    @property
    def unit(self) -> Unit:
        """The trial of a rule measures a difference, even of a rate."""
        return Unit.SIGNED if self.rule else self.measure.unit

    @property
    def in_percentage_points(self) -> bool:
        return bool(self.rule) and self.measure.is_rate

    @property
    def display_unit(self) -> tuple[Unit, bool]:
        """Questions can share an axis or a colour scale only if this is the same for them."""
        return self.unit, self.in_percentage_points


def parse_questions(
    conditions: Sequence[str],
    by: Sequence[str],
    measures: Sequence[str],
    *,
    cards: str | None = None,
    rule: str | None = None,
    versus: str | None = None,
    without_hopeless: bool = False,
) -> list[Question]:
    """Return a question for each condition and measure, or raise BadInput.

    Groups count the same cards as the conditions, unless they name others.
    """
    scope = checked_scope(cards)
    chosen = [measure for text in measures for measure in parse_measures(text)]
    chosen = chosen or [SUCCESS if rule is None else MEAN_MARGIN]
    if (count := len(conditions) * len(chosen)) > MOST_COMPARED:
        raise BadInput(TOO_MANY(most=MOST_COMPARED, count=count))
    parsed = [possible_condition(conditions[0], scope)]
    with error_location("--compare"):
        parsed += [possible_condition(text, scope or _only_hand_scope(parsed)) for text in conditions[1:]]
    if len(set(parsed)) < len(parsed) or len({(each.label, each.design) for each in chosen}) < len(chosen):
        raise BadInput(REPEATED())
    with error_location("--by"):
        groups = _groups(", ".join(by), scope or _only_hand_scope(parsed))
    if rule is None and versus is not None:
        raise BadInput(NEEDS_RULE())
    tried = None if rule is None else parse_rule(rule, versus, scope)
    questions = [
        Question(condition, tuple(groups), measure, tried, without_hopeless)
        for condition, measure in product(parsed, chosen)
    ]
    for question in questions:
        _check(question)
    return questions


def check_figure(questions: Sequence[Question], options: FigureOptions) -> None:
    """Raise BadInput if these questions cannot be drawn with these options."""
    first = questions[0]
    options.scale_for(rates=first.unit is Unit.RATE)
    options.reference_for(rates=first.unit is Unit.RATE)
    if len(first.by) > 1 and len({question.display_unit for question in questions}) > 1:
        raise BadInput(UNLIKE_MAPS())
    if options.bids != DEFAULT_OPTIONS.bids and not any(term.quantity in BID_QUANTITIES for term in first.by):
        raise BadInput(NOT_BY_BID())


def _groups(text: str, scope: str | None) -> list[Term]:
    if normalize("NFKC", text).strip().lower() in UNGROUPED:
        return []
    groups = parse_groups(text, scope)
    if not 1 <= len(groups) == len(set(groups)) <= MOST_GROUPINGS:
        raise BadInput(GROUPINGS())
    return groups


def _only_hand_scope(conditions: Sequence[Condition]) -> str | None:
    scopes = {scope for condition in conditions for scope in scopes_of(condition)} - {"laid", "led"}
    return scopes.pop() if len(scopes) == 1 else None


def _leaves_call_open(measure: Measure) -> bool:
    return measure.design in (Design.EVERY_HAND, Design.SHARE) and measure.call == PASS


def _check(question: Question) -> None:
    condition, _, measure, rule, _ = question
    if rule and not measure.gain:
        others = ", ".join(each.name() for each in MEASURES if each.gain)
        raise BadInput(NOT_FOR_RULES(measure=measure.name(), others=others))
    if rule and rule.stage is Stage.LAID and measure.design is Design.DEFENDING:
        raise BadInput(DEFENCE_IS_LATER(measure=measure.name()))
    if not rule and Term(PREMIUM) in question.terms and not _leaves_call_open(measure):
        others = ", ".join(each.name() for each in MEASURES if _leaves_call_open(each))
        raise BadInput(CALL_IS_TAKEN(measure=measure.name(), others=others))
    known = rule.stage if rule else Stage.LAID if measure.is_paired else Stage.PLAYED
    if late := [term for term in question.terms if term.stage > known]:
        raise BadInput(KNOWN_TOO_LATE(term=term_name(late[0])))
    if rule:
        for side in (rule.tried, rule.other):
            if not is_possible(joined(AllOf, [condition, side])):
                raise BadInput(RULE_CLASHES(choice=CHOICE_NAMES[rule.stage](), rule=condition_text(side)))
