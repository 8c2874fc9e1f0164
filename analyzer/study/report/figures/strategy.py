"""The figure on the basic strategy: what each of its parts is worth."""

from analyzer.common.language import _
from analyzer.drawing.canvas import FigureText
from analyzer.drawing.readings import Unit
from analyzer.study.report.experiments.evidence import Evidence
from analyzer.study.report.experiments.strategy import STRATEGY, priced_parts
from analyzer.study.report.figures.pictures import GAINS_ARE_MARGIN, Panel, Picture, Point, bar_picture
from analyzer.study.report.wording import rate_text


def worth_of_parts(evidence: Evidence) -> Picture:
    """Draw the gain over all hands. The table also has the share of hands, and the gain in those."""
    worths = {part.heading: part.worth for part in priced_parts(evidence[STRATEGY]) if part.worth}

    def label(name: str) -> str:
        return _("{name} (in {share} of hands)", name=name, share=rate_text(worths[name].used.value))

    points = [
        Point(name, reading, panel=panel)
        for name, worth in worths.items()
        for panel, reading in zip(("used", "where-used", "overall"), worth[:3], strict=True)
    ]
    text = FigureText(
        _("Which parts of the basic strategy matter most?"),
        notes=[
            _("The same hands are played by the strategy with each part, and without it."),
            GAINS_ARE_MARGIN(),
        ],
    )
    panel = Panel(Unit.SIGNED, _("The gain a hand, over all hands"), label, places=2)
    return bar_picture(text, points, {"overall": panel})
