"""What `examples` prints."""

from collections.abc import Iterator

from rich.console import RenderableType

from analyzer.bots.provenance import stamp_text
from analyzer.cli.terminal.text import coloured
from analyzer.common.language import _
from analyzer.game.rules_writing import rules_sentence
from analyzer.game.wording import JOKER_MARK, spaced_hand_text
from analyzer.study.examples import wording
from analyzer.study.examples.examples import ExampleSearch
from analyzer.study.simulation.wording import table_text


def search_blocks(search: ExampleSearch) -> Iterator[RenderableType]:
    yield from wording.summary_of(search)
    hands = [spaced_hand_text(each.record.hands[each.seat], each.record.turn_up) for each in search.found]
    for order, (example, hand) in enumerate(zip(search.found, hands, strict=True), start=1):
        yield from ("", coloured(f"{order}. {wording.setting_of(example)}", "bold"))
        yield from (coloured(f"   {line}") for line in (hand, *wording.play_lines(example, search)))
    yield ""
    if any(JOKER_MARK in hand for hand in hands):
        yield _("{mark} is the joker, which stands for the turn-up.", mark=JOKER_MARK)
    yield stamp_of(search)


def stamp_of(search: ExampleSearch) -> str:
    plan = search.plan
    stamp = stamp_text(table_text(plan), plan.seed, plan.weights)
    return stamp if plan.rules.is_classic else f"{rules_sentence(plan.rules)}\n{stamp}"
