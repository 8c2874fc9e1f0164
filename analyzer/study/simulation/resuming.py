"""Where a simulation starts: from nothing, or from the saved run that it continues."""

from dataclasses import replace
from pathlib import Path

from analyzer.common.console import note
from analyzer.common.errors import BadInput
from analyzer.common.language import Phrase
from analyzer.common.user_text import flag_of, printable
from analyzer.game.batch_export import HANDS
from analyzer.stored_work import check_output
from analyzer.study.simulation.deal_files import checked_mark
from analyzer.study.simulation.plan import Plan
from analyzer.study.simulation.saved_runs import LOCK_FILE, RUN_FILE, Checkpoint, load_checkpoint

DEFAULT_DEALS = 1_000_000

HOLDS_A_RUN = Phrase(
    "{folder} already holds a run of {count:,} deal. Add --resume to continue it, or choose another folder",
    "{folder} already holds a run of {count:,} deals. Add --resume to continue it, or choose another folder",
)
OTHER_PLAN = Phrase("cannot resume the run in {folder}, which was made differently:\n{differences}")
OTHER_ENGINE = Phrase(
    "cannot play any deals of the run in {folder}, which another engine made:\n{differences}\n"
    "To see it as it is, leave out --deals, --record and --export-hands"
)
SHOWN_AS_SAVED = Phrase(
    "Note: this run was made by another engine (version {version}). "
    "It is shown as it was saved, and no deals can be added to it."
)
DIFFERENCE = Phrase("  {what}: {theirs} then, {ours} now")
NOTHING_SAVED = Phrase("Note: {folder} holds no run yet, so this one starts from the first deal.")
ALREADY_DONE = Phrase(
    "Note: the saved run already has {count:,} deal. All of them are kept and shown.",
    "Note: the saved run already has {count:,} deals. All of them are kept and shown.",
)
FILE_LEFT = Phrase(
    "Note: without {flag}, that file is not continued. It catches up when you next resume with it."
)


def starting_point(
    plan: Plan,
    deals: int | None,
    folder: Path | None,
    paths: dict[str, Path],
    *,
    resume: bool,
    seed_given: bool,
) -> Checkpoint:
    """Return the checkpoint that a simulation starts from, changing nothing on disk.

    Unless `seed_given`, a saved run's seed replaces the plan's. A run saved with another version or other
    weights is returned under its own plan, to be shown as it is. Asking for more of its deals is refused.
    """
    _check_paths(paths, folder)
    state = Checkpoint(plan, deals or DEFAULT_DEALS)
    if folder and (folder / RUN_FILE).exists():
        name, saved = printable(str(folder)), load_checkpoint(folder)
        if not resume:
            raise BadInput(HOLDS_A_RUN(folder=name, count=saved.deals))
        ours = plan if seed_given else replace(plan, seed=saved.plan.seed)
        if differences := ours.differences(saved.plan, DIFFERENCE):
            if other_settings := ours.with_engine_of(saved.plan).differences(saved.plan, DIFFERENCE):
                raise BadInput(OTHER_PLAN(folder=name, differences="\n".join(other_settings)))
            if _needs_play(saved, deals, paths):
                raise BadInput(OTHER_ENGINE(folder=name, differences="\n".join(differences)))
            note(SHOWN_AS_SAVED(version=printable(saved.plan.version)))
            return saved
        state = replace(saved, wanted=max(deals or saved.wanted, saved.deals))
    elif folder and resume:
        note(NOTHING_SAVED(folder=printable(str(folder))))
    marks = {kind: checked_mark(path, state.marks.get(kind)) for kind, path in paths.items()}
    for kind in sorted(state.marks.keys() - paths.keys()):
        note(FILE_LEFT(flag=flag_of(kind)))
    if deals and deals < state.deals:
        note(ALREADY_DONE(count=state.deals))
    return replace(state, marks=state.marks | marks)


def _needs_play(saved: Checkpoint, deals: int | None, paths: dict[str, Path]) -> bool:
    """Whether more deals were asked for, or a file that lacks some of the saved ones."""
    written = (checked_mark(path, saved.marks.get(kind)).deals for kind, path in paths.items())
    return (deals or 0) > saved.deals or any(count < saved.deals for count in written)


def _check_paths(paths: dict[str, Path], folder: Path | None) -> None:
    taken = [folder / RUN_FILE, folder / LOCK_FILE] if folder else []
    for kind, path in paths.items():
        check_output(path, "csv" if kind == HANDS else "json", taken)
        taken.append(path)
