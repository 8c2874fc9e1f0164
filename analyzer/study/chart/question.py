"""A writer's question: which hands, grouped by what, and what to measure."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import NamedTuple
from unicodedata import normalize

from analyzer.common.errors import BadInput, error_location
from analyzer.common.language import Phrase, _
from analyzer.conditions.condition import AllOf, Condition, joined, parts_of, scopes_of
from analyzer.conditions.parsing import check_needs_no_turn, checked_scope, parse_groups, possible_condition
from analyzer.conditions.possibility import is_possible
from analyzer.conditions.quantities import BID, HOLDER_BID, ONE_CARD, PREMIUM, KnownWhen, Term
from analyzer.conditions.wording import condition_text, term_name
from analyzer.drawing.options import FigureOptions
from analyzer.drawing.readings import Unit
from analyzer.game.auction import PASS
from analyzer.study.chart.measures import (
    MEAN_MARGIN,
    MEASURES,
    SUCCESS,
    Measure,
    TrialDesign,
    parse_measures,
    typed_name,
)
from analyzer.study.trials.rules import TRICK_NEEDS_CARD, TriedRule, at_trick, parse_tried_rule

MOST_GROUPINGS, MOST_COMPARED = 2, 6
UNGROUPED = {"none", "nothing", "なし", "無し", "全体"}  # words for `--by`
BID_QUANTITIES = (BID, HOLDER_BID)

NOT_BY_BID = Phrase(
    "--bids needs a figure that is grouped by bid. "
    "To count only some bids, add a part such as `bid 0 to 3` to the condition"
)
TOO_MANY = Phrase("a chart compares at most {most} things, and these conditions and measures make {count}")
CALL_IS_TAKEN = Phrase(
    "the measure {measure} already settles the call, so ask about the call with one of these: {others}"
)
KNOWN_TOO_LATE = Phrase(
    "{term} depends on the choice that is on trial, so choosing hands by it would bias the comparison"
)
NOT_FOR_RULES = Phrase("a rule cannot be tried with the measure {measure}. Use one of these: {others}")
UNLIKE_MAPS = Phrase(
    "heat maps share one colour scale, so their measures must be of one kind. "
    "Group by one thing to draw these"
)
DEFENCE_IS_LATER = Phrase(
    "the measure {measure} suits only a rule about a card: bid cards are laid before anyone calls"
)
RULE_CLASHES = Phrase("no {choice} can meet both the condition and this side of the rule: {rule}")


class ChartQuestion(NamedTuple):
    """One condition with one measure. A chart that compares has several, with the same groups and rule."""

    condition: Condition
    by: tuple[Term, ...]
    measure: Measure
    rule: TriedRule | None = None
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
    trick: int | None = None,
    without_hopeless: bool = False,
) -> list[ChartQuestion]:
    """Return a question for each condition and measure, or raise BadInput.

    Groups count the same cards as the conditions, unless they name others.
    """
    scope = checked_scope(cards)
    chosen = [measure for text in measures for measure in parse_measures(text)]
    chosen = chosen or [SUCCESS if rule is None else MEAN_MARGIN]
    if (count := len(conditions) * len(chosen)) > MOST_COMPARED:
        raise BadInput(TOO_MANY(most=MOST_COMPARED, count=count))
    read = partial(possible_condition, at_turn=rule is not None)
    parsed = [read(conditions[0], scope)]
    with error_location("--compare"):
        parsed += [read(text, scope or _only_hand_scope(parsed)) for text in conditions[1:]]
    if len(set(parsed)) < len(parsed) or len({(each.label, each.design) for each in chosen}) < len(chosen):
        raise BadInput(_("the same condition or measure is given twice"))
    with error_location("--by"):
        groups = _groups(", ".join(by), scope or _only_hand_scope(parsed))
    if rule is None and versus is not None:
        raise BadInput(_("--versus needs a --rule to compare with"))
    if rule is None and trick is not None:
        raise BadInput(TRICK_NEEDS_CARD())
    tried = None if rule is None else at_trick(parse_tried_rule(rule, versus, scope), trick, parsed)
    questions = [
        ChartQuestion(condition, tuple(groups), measure, tried, without_hopeless)
        for condition, measure in product(parsed, chosen)
    ]
    for question in questions:
        _check(question)
    return questions


def check_figure(questions: Sequence[ChartQuestion], options: FigureOptions) -> None:
    """Raise BadInput if these questions cannot be drawn with these options."""
    first = questions[0]
    options.check_unit(rates=first.unit is Unit.RATE)
    if len(first.by) > 1 and len({question.display_unit for question in questions}) > 1:
        raise BadInput(UNLIKE_MAPS())
    if "bids" in options.changed and not any(term.quantity in BID_QUANTITIES for term in first.by):
        raise BadInput(NOT_BY_BID())


def _groups(text: str, scope: str | None) -> list[Term]:
    if normalize("NFKC", text).strip().lower() in UNGROUPED:
        return []
    groups = parse_groups(text, scope)
    if not 1 <= len(groups) == len(set(groups)) <= MOST_GROUPINGS:
        raise BadInput(_("name one thing to group by, two different things, or `none`"))
    return groups


def _only_hand_scope(conditions: Sequence[Condition]) -> str | None:
    scopes = {scope for condition in conditions for scope in scopes_of(condition)} - {"laid", *ONE_CARD}
    return scopes.pop() if len(scopes) == 1 else None


def _leaves_call_open(measure: Measure) -> bool:
    return measure.design in (TrialDesign.EVERY_HAND, TrialDesign.SHARE) and measure.call == PASS


def _check(question: ChartQuestion) -> None:
    condition, _, measure, rule, _ = question
    if rule and not measure.gain:
        others = ", ".join(typed_name(each) for each in MEASURES if each.gain)
        raise BadInput(NOT_FOR_RULES(measure=typed_name(measure), others=others))
    if rule and rule.stage is KnownWhen.LAID and measure.design is TrialDesign.DEFENDING:
        raise BadInput(DEFENCE_IS_LATER(measure=typed_name(measure)))
    if not rule and Term(PREMIUM) in question.terms and not _leaves_call_open(measure):
        others = ", ".join(typed_name(each) for each in MEASURES if _leaves_call_open(each))
        raise BadInput(CALL_IS_TAKEN(measure=typed_name(measure), others=others))
    if not rule or rule.stage is KnownWhen.LAID:
        check_needs_no_turn(question.terms)
    known = rule.stage if rule else KnownWhen.LAID if measure.is_paired else KnownWhen.PLAYED
    if late := [term for term in question.terms if term.stage > known]:
        raise BadInput(KNOWN_TOO_LATE(term=term_name(late[0])))
    if rule:
        for side in (rule.tried, rule.other):
            if not is_possible(joined(AllOf, [condition, side])):
                raise BadInput(RULE_CLASHES(choice=rule.choice(), rule=condition_text(side)))
