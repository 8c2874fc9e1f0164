"""A picture is a figure's words and the table behind it. It is drawn from that table and nothing else."""

from collections.abc import Callable, Sequence
from math import floor
from typing import NamedTuple

import pandas as pd
from matplotlib.figure import Figure

from analyzer.features.report.experiments.evidence import Evidence
from analyzer.features.report.experiments.runner import RUN
from analyzer.output.drawing import style
from analyzer.output.drawing.style import BLOG_SIZE, Size
from analyzer.output.run_wording import plan_footer


class Picture(NamedTuple):
    title: str  # the question that it answers
    subtitle: str
    frame: pd.DataFrame
    paint: Callable[["Picture", str, Size], Figure]  # given the footer
    notes: Sequence[str] = ()
    bots: str | None = None  # if they are not the report's own

    def blank_figure(self, footer: str, size: Size) -> Figure:
        """With its words in place, and room for the axes."""
        return style.new_figure(self.title, self.subtitle, footer, notes=self.notes, size=size)


def drawn(picture: Picture, evidence: Evidence, experiment: str, size: Size) -> Figure:
    """The footer counts the deals of the experiment."""
    deals = evidence.deals_of(RUN if evidence.has(RUN) else experiment)
    footer = plan_footer(evidence.plan, deals, picture.bots)
    with style.house_style():
        return picture.paint(picture, footer, _roomy(size))


def _roomy(size: Size) -> Size:
    """A small figure is a full one scaled down to the pixels asked for, so that its words never collide."""
    scale = min(size.width / BLOG_SIZE.width, size.height / BLOG_SIZE.height)
    if scale >= 1:
        return size
    dpi = floor(size.dpi * scale)
    # A quarter of a pixel to spare, or rounding could lose a whole one.
    return Size((size.width * size.dpi + 0.25) / dpi, (size.height * size.dpi + 0.25) / dpi, dpi)
