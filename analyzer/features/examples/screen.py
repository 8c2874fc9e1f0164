"""What `examples` prints."""

from collections.abc import Iterator

from rich.console import RenderableType

from analyzer.common.language import Phrase
from analyzer.features.examples import wording
from analyzer.features.examples.examples import ExampleSearch
from analyzer.output.card_text import JOKER_MARK, coloured, fanned
from analyzer.output.provenance import stamp_text
from analyzer.output.run_wording import table_text

JOKER_EXPLAINED = Phrase(
    "{mark} is the joker, which stands for the turn-up.", "{mark} はジョーカーで、めくり札の代わりです。"
)


def example_blocks(search: ExampleSearch) -> Iterator[RenderableType]:
    yield from wording.summary_of(search)
    hands = [fanned(each.record.hands[each.seat], each.record.turn_up) for each in search.found]
    for order, (example, hand) in enumerate(zip(search.found, hands, strict=True), start=1):
        yield from ("", coloured(f"{order}. {wording.setting_of(example)}", "bold"))
        yield from (coloured(f"   {line}") for line in (hand, *wording.play_lines(example, search)))
    yield ""
    if any(JOKER_MARK in hand for hand in hands):
        yield JOKER_EXPLAINED(mark=JOKER_MARK)
    yield stamp_of(search)


def stamp_of(search: ExampleSearch) -> str:
    plan = search.plan
    return stamp_text(table_text(plan), plan.seed, plan.weights)
