"""Deal diagrams from what a writer has: deal records, a score pad, or the examples in an answer's JSON."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from analyzer.coach.review.seat_deals import NO_SUCH_DEAL, as_pad
from analyzer.common.arguments import checked_count
from analyzer.common.errors import BadInput, error_location
from analyzer.common.files.json_reading import read_json_values
from analyzer.common.files.reading import Source, name_of
from analyzer.common.language import Phrase, _
from analyzer.drawing.options import DEFAULT_OPTIONS, FigureOptions
from analyzer.game.cards import TRICKS
from analyzer.game.pad_lines import lines_by_deal
from analyzer.game.record import Record
from analyzer.game.record_files import Origin
from analyzer.game.record_json import record_from_json
from analyzer.game.rules_writing import rules_text
from analyzer.game.score_pads import PadDeal
from analyzer.game.seats import SEATS
from analyzer.ranking.examples import parting_trick

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LINES = ("better", "worse")

NOT_SO_FAR = Phrase("the play stops in trick {last}, so trick {trick} cannot be drawn")
NOTHING_TO_DRAW = Phrase("{name} holds no deal to draw. An answer has one only if its `example` is not null")
NOT_AN_EXAMPLE = Phrase("--line chooses between the two lines of an example, and this deal is not one")


class Diagram(NamedTuple):
    record: Record
    parting_trick: int | None = None  # where an example's other line leaves this one


def read_diagram(source: Source, number: object = 1, line: str | None = None) -> Diagram:
    """Read the deal of this number, counted from 1. Raises `BadInput`.

    Each example of an answer counts as a deal. Those of a review come in order of loss, the costliest first.
    """
    wanted, last = checked_count(number, "--deal"), 0
    source, is_pad = as_pad(source)
    for last, (origin, found) in enumerate(_pad_deals(source) if is_pad else _json_deals(source), start=1):
        if last < wanted:
            continue
        is_example = isinstance(found, Mapping) and all(name in found for name in LINES)
        if line and not is_example:
            raise BadInput(NOT_AN_EXAMPLE())
        if is_pad:
            return Diagram(PadDeal(source, found).record())
        with error_location(Origin(source, origin, 1)):
            if not is_example:
                return Diagram(record_from_json(found))
            records = {name: record_from_json(found[name]) for name in LINES}
        return Diagram(records[line or LINES[0]], parting_trick(*records.values()))
    raise BadInput(
        (NO_SUCH_DEAL if last else NOTHING_TO_DRAW)(number=wanted, name=name_of(source), last=last)
    )


def last_trick(record: Record) -> int:
    """Return the latest trick whose start can be drawn."""
    return min(len(record.play) // SEATS + 1, TRICKS)


def diagram_figure(
    diagram: Diagram, trick: object = None, options: FigureOptions = DEFAULT_OPTIONS
) -> "Figure":
    """Draw the whole deal, or the position at the start of a trick. Raises `BadInput`."""
    from analyzer.drawing.canvas import FigureText
    from analyzer.drawing.deals import deal_figure

    record, parting = diagram
    title, cards = _("The deal"), None
    if trick is not None:
        number = checked_count(trick, "--trick", most=TRICKS)
        if number > last_trick(record):
            raise BadInput(NOT_SO_FAR(last=last_trick(record), trick=number))
        title, cards = _("Before trick {number}", number=number), SEATS * (number - 1)
    is_marked = parting and (cards is None or SEATS * parting <= cards)
    keys = [_("The other line of play parts from this one at trick {number}.", number=parting)] * bool(
        is_marked
    )
    text = FigureText(title, "" if record.rules.is_classic else rules_text(record.rules), keys=keys)
    return deal_figure(text, record, options, cards_played=cards, with_tricks=True, marked_trick=parting)


def _pad_deals(source: Source) -> Iterator[tuple[int, Any]]:
    return ((lines[0].number, lines) for lines in lines_by_deal(source))


def _json_deals(source: Source) -> Iterator[tuple[int, Any]]:
    """Yield each record or example with its line, unchecked."""
    for line, value in read_json_values(source):
        if not (isinstance(value, Mapping) and value.keys() & {"example", "decisions"}):
            yield line, value
            continue
        decisions = sorted(_objects(value.get("decisions")), key=_loss, reverse=True)
        answers = (value, *_objects(value.get("own_comparisons")), *decisions)
        yield from ((line, each["example"]) for each in answers if each.get("example"))


def _objects(value: object) -> list[Mapping[str, Any]]:
    return [each for each in value if isinstance(each, Mapping)] if isinstance(value, list) else []


def _loss(decision: Mapping[str, Any]) -> float:
    return loss if isinstance(loss := decision.get("loss"), int | float) else 0
