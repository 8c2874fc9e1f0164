"""`diagram`: draw a deal for an article."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from analyzer.cli.flags.figures import picture_flags
from analyzer.cli.flags.options import COUNT, INPUT_FILE, OUTPUT_FILE, command, option
from analyzer.cli.usage import Choice
from analyzer.common.console import note
from analyzer.common.errors import error_location
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import printable

if TYPE_CHECKING:
    from analyzer.drawing.options import FigureOptions

ABOUT = Phrase(
    "Draw a deal: the three hands, their bid cards and the tricks. FILE holds deal records, a saved match, a "
    "score pad, or the JSON of advise or review, whose example is drawn. For standard input, give - as FILE."
)


@command(ABOUT)
@click.argument("file", type=INPUT_FILE)
@option("--output", type=OUTPUT_FILE, required=True, help=Phrase("The .png or .svg file to draw in."))
@option(
    "--deal", type=COUNT, default=1, help=Phrase("Which deal or example of the file; by default the first.")
)
@option("--trick", type=COUNT, help=Phrase("Draw the position at the start of this trick."))
@option(
    "--line",
    type=Choice(("better", "worse")),
    help=Phrase("For an example: the play after which choice; by default the better."),
)
@picture_flags
def diagram(
    file: Path, output: Path, deal: int, trick: int | None, line: str | None, options: "FigureOptions"
) -> None:
    from analyzer.coach.diagrams import diagram_figure, read_diagram
    from analyzer.drawing.options import picture_kind
    from analyzer.drawing.style import save_figure

    with error_location("--output"):
        picture_kind(output)
    save_figure(diagram_figure(read_diagram(file, deal, line), trick, options), output)
    note(_("The figure is in {path}.", path=printable(str(output))))
