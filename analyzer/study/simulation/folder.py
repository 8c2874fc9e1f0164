"""What goes into a run's folder beside the run itself, and what the user is told of it."""

import os
from collections.abc import Iterable
from pathlib import Path

from analyzer.common.console import note
from analyzer.common.errors import BadInput
from analyzer.common.files.csv_writing import note_if_past_excel
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import printable
from analyzer.game.auction import CALLS
from analyzer.game.seats import SEATS
from analyzer.stored_work import check_output
from analyzer.study.simulation.run import Run
from analyzer.study.simulation.saved_runs import LOCK_FILE, RUN_FILE

MAP_NAMES = ("ordinary", "declare", "reveal")  # by premium

IN_THE_WAY = Phrase("a heat map would replace {path}, which belongs to no saved run; choose another folder")
NAME_TAKEN = Phrase("{path} is one of the files that --out writes; choose another name")


def map_paths(folder: Path, premium: int) -> tuple[Path, Path]:
    """Return the paths of a heat map's picture and of the CSV behind it."""
    return folder / f"{MAP_NAMES[premium]}.png", folder / f"{MAP_NAMES[premium]}.csv"


def check_run_files(folder: Path | None, outputs: Iterable[Path | None]) -> None:
    """Refuse now any path that would fail after the long run. `outputs` are the command's other files."""
    named = [path for path in outputs if path]
    if Path("-") in named:
        raise BadInput(_("--record and --export-hands need the name of a file, not `-`"))
    if folder is None:
        return
    maps = [path for premium in range(CALLS) for path in map_paths(folder, premium)]
    ours = {os.path.realpath(path) for path in (*maps, folder / RUN_FILE, folder / LOCK_FILE)}
    for path in named:
        if os.path.realpath(path) in ours:
            raise BadInput(NAME_TAKEN(path=printable(str(path))))
    for path in filter(os.path.exists, maps):
        if not (folder / RUN_FILE).exists():
            raise BadInput(IN_THE_WAY(path=printable(str(path))))
        check_output(path)


def finish_run_files(run: Run, folder: Path | None, export: Path | None, *, was_interrupted: bool) -> None:
    """Draw the heat maps, and tell the user where the run is saved."""
    if export:
        note_if_past_excel(export, 1 + SEATS * run.deals)
    if folder and run.deals:
        # Only now, as pandas and matplotlib take a second to load.
        from analyzer.study.simulation.figures import save_heat_maps

        save_heat_maps(run, [map_paths(folder, premium) for premium in range(CALLS)])
        note(_("The run is saved in {folder}, with its heat maps.", folder=folder))
        if was_interrupted:
            note(_("To continue it, give the same command with --resume."))
