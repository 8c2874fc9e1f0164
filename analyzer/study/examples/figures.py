"""Examples drawn with cards: a hand, a whole deal, or the problem and the answer of a quiz."""

from collections.abc import Iterator
from dataclasses import replace

from matplotlib.figure import Figure

from analyzer.common.language import Phrase, _
from analyzer.common.numbers import chance
from analyzer.common.terms import CALL_NAMES, capitalised, comma_separated, seat_text
from analyzer.conditions.wording import condition_text
from analyzer.drawing.canvas import FigureText
from analyzer.drawing.deals import deal_figure
from analyzer.drawing.hands import RAISED_ARE_LAID, hand_figure
from analyzer.drawing.options import FigureOptions
from analyzer.game.cards import bid_of
from analyzer.game.names import card_text, cards_text
from analyzer.game.record import Stage
from analyzer.game.wording import choice_text
from analyzer.ranking.candidates import Ranking
from analyzer.ranking.choices import call_of
from analyzer.study.examples import wording
from analyzer.study.examples.examples import Example, ExampleSearch
from analyzer.study.simulation.wording import game_text, plain_table_text

FITS = Phrase("{seat}. {condition}")
WHICH_LAY = Phrase("Which three cards would you lay?")
WHICH_LAY_AND_CALL = Phrase("What would you lay, and what would you call?")
NEXT_BEST = Phrase("Next best is {choice}, which costs {cost:.1f} in margin.")
FOOTER = Phrase("Deal {number:,} of seed {seed} · {rules} · bots: {bots} · ninety-nine-sim {version}")


def example_figures(
    example: Example, search: ExampleSearch, options: FigureOptions, *, whole_deal: bool
) -> Iterator[tuple[str, Figure]]:
    """Yield each drawing of an example, with what its file's name adds: nothing, "problem" or "answer"."""
    record, seat, plan = example.record, example.seat, search.plan
    source = {"rules": game_text(plan), "bots": plain_table_text(plan), "version": plan.version}
    footer = FOOTER(number=example.number + 1, seed=plan.seed, **source)
    if example.ranking:
        yield from _quiz_figures(example, example.ranking, footer, options, whole_deal)
    elif whole_deal:
        fits = FITS(seat=capitalised(seat_text(seat)), condition=condition_text(search.condition))
        lead = [_("First lead: {card}", card=card_text(record.play[0]))] if search.is_about_lead else []
        text = FigureText(_("An example deal"), fits, footer=footer, keys=lead)
        yield "", deal_figure(text, record, options)
    else:
        subtitle = f"{condition_text(search.condition)}\n{wording.setting_of(example)}"
        keys = [RAISED_ARE_LAID(), *wording.play_lines(example, search)]
        text = FigureText(_("An example hand"), subtitle, footer=footer, keys=keys)
        hand, laid = record.hands[seat], record.laid[seat]
        yield "", hand_figure(text, hand, options, raised=laid, turn_up=record.turn_up)


def _quiz_figures(
    example: Example, ranking: Ranking, footer: str, options: FigureOptions, whole_deal: bool
) -> Iterator[tuple[str, Figure]]:
    """The problem shows only what the seat can see, and leaves out the condition, which may give it away."""
    record, seat = example.record, example.seat
    hand, laid, lines = record.hands[seat], record.laid[seat], [wording.setting_of(example)]
    if ranking.view.stage is Stage.BID:
        asked, raised = (WHICH_LAY_AND_CALL if record.rules.premiums else WHICH_LAY)(), laid
        call = [CALL_NAMES[ranking.best.choice.call]()] if record.rules.premiums else []
        answer = comma_separated(
            [_("Answer: lay {cards} for a bid of {bid}", cards=cards_text(laid), bid=bid_of(laid)), *call]
        )
    else:
        asked, hand, raised = _("What would you lead?"), hand & ~laid, 1 << record.play[0]
        answer = _("Answer: lead {card}", card=card_text(record.play[0]))
        lines += [wording.bid_line(example), *wording.defence_lines(example)]
    setting = "\n".join(lines)
    problem = FigureText(asked, setting, footer=footer)
    yield "problem", hand_figure(problem, hand, replace(options, caption=None), turn_up=record.turn_up)

    text = FigureText(answer, setting, footer=footer, keys=_reasons(ranking))
    if options.title:  # the answer must not be lost with the title
        text = text._replace(subtitle=f"{answer}\n{setting}")
    if whole_deal:
        yield "answer", deal_figure(text, record, options)
    else:
        yield "answer", hand_figure(text, hand, options, raised=raised, turn_up=record.turn_up)


def _reasons(ranking: Ranking) -> list[str]:
    best, *others = ranking.candidates
    reasons = [_("The bid is then made {rate} of the time.", rate=chance(best.made.value))]
    if others:
        view, runner_up = ranking.view, others[0]
        cards = runner_up.choice.laid if view.stage is Stage.BID else runner_up.choice
        choice = choice_text(view.stage, cards, call_of(view, runner_up.choice))
        reasons.append(NEXT_BEST(choice=choice, cost=runner_up.cost.value))
    return reasons
