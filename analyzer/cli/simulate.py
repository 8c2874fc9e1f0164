"""`simulate`, the default command."""

from typing import Any

from analyzer.cli.destination import Output
from analyzer.cli.flags.options import COUNT, FOLDER, OUTPUT_FILE, command, option
from analyzer.cli.flags.shared import (
    bot_option,
    detail_option,
    jobs_option,
    output_options,
    rules_options,
    seed_option,
    takeover_options,
)
from analyzer.cli.usage import Choice
from analyzer.common.errors import Interrupted
from analyzer.common.language import Phrase

ABOUT = Phrase(
    "How often do bids, declares and reveals succeed? Plays many deals, and counts by bid and by trump. "
    "Ctrl-C prints what is finished."
)


@command(ABOUT)
@option(
    "--deals",
    type=COUNT,
    help=Phrase("How many deals, up to 1e12. By default 1e6, or what the resumed run wanted."),
)
@bot_option()
@rules_options
@option("--trump", metavar="TRUMP", help=Phrase("Play only this trump: S, H, D, C or NT."))
@option(
    "--force",
    type=Choice(["declare", "reveal"]),
    help=Phrase("One seat a deal, in rotation, must make this call whatever its hand."),
)
@takeover_options
@detail_option
@option("--record", type=OUTPUT_FILE, help=Phrase("Write every deal's record, one a line."))
@option("--export-hands", type=OUTPUT_FILE, help=Phrase("Write a CSV file with one row a hand."))
@option(
    "--out", type=FOLDER, help=Phrase("Save the run in this folder as it goes, and its heat maps at the end.")
)
@option("--resume", is_flag=True, help=Phrase("Continue or extend the run in --out."))
@option("--scheduler", metavar="ADDRESS", help=Phrase("Run on the Dask cluster at this address."))
@seed_option()
@jobs_option
@output_options
def simulate(detail: bool, output: Output, **settings: Any) -> None:
    from analyzer.cli.screens.simulate import run_blocks
    from analyzer.cli.terminal.progress import progress_bar
    from analyzer.study.simulation import simulate as feature
    from analyzer.study.simulation.folder import check_run_files, finish_run_files

    folder, export = settings["out"], settings["export_hands"]
    check_run_files(folder, [settings["record"], export, output.path])
    was_interrupted = False
    try:
        with progress_bar() as progress:
            run = feature.simulate(progress=progress, **settings)
    except Interrupted as interrupted:
        run, was_interrupted = interrupted.result, True
    try:
        if run.deals or not output.path:  # an earlier file is worth more than no deals
            output.emit(table=lambda: run_blocks(run, detail=detail), json=run.to_json, csv=lambda: run.rows)
    finally:
        finish_run_files(run, folder, export, was_interrupted=was_interrupted)
    if was_interrupted:
        raise KeyboardInterrupt
