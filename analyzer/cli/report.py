"""`report`: the strategy article and its figures."""

from pathlib import Path
from typing import Any

from analyzer.cli.flags.figures import figure_flags
from analyzer.cli.flags.options import COUNT, FOLDER, command, option
from analyzer.cli.flags.shared import jobs_option, rules_option, seed_option
from analyzer.common.console import note
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import printable

ABOUT = Phrase(
    "Writes the strategy report: an article, a card to print, and figures ready to publish. "
    "Open index.html in the folder."
)
FROM_HELP = Phrase("Draw from the folder of an earlier report, or of simulate --out, without simulating.")
STEPS = Phrase("steps")


@command(ABOUT)
@option("--out", type=FOLDER, required=True, help=Phrase("The folder to write."))
@option(
    "--deals", type=COUNT, help=Phrase("How many deals; every experiment scales with it. By default 1e6.")
)
@option("--bot", metavar="NAME", help=Phrase("The bot in all three seats. By default learned."))
@rules_option
@option("--from", "source", type=FOLDER, help=FROM_HELP)
@option(
    "--figure",
    "figures",
    metavar="NAME",
    multiple=True,
    help=Phrase("Make only this figure, such as when-to-declare. Repeatable."),
)
@figure_flags
@option(
    "--overwrite",
    is_flag=True,
    help=Phrase("Replace files that you have edited, or that have a report's names."),
)
@seed_option()
@jobs_option
def report(out: Path, **settings: Any) -> None:
    from analyzer.cli.terminal.progress import progress_bar
    from analyzer.study.report.report import make_report

    with progress_bar(STEPS) as progress:
        written = make_report(out, progress=progress, **settings)
    note(_("Done. Open {path}", path=printable(str(written))))
