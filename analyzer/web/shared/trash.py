"""Deleting a match or a deal only moves its file aside, so that it can be brought back for some days."""

import secrets
from pathlib import Path

from fastapi import Response

from analyzer.common.files.writing import writing_to
from analyzer.web.storage import TRASH
from analyzer.web.visits import Visit, address, redirect, rules_field

LISTS = ("/play", "/review")  # the pages that offer to delete


def discard(visit: Visit, path: Path) -> Response:
    """Move a file out of its folder, and go back to the list, which offers to undo that."""
    back, deletion = visit.one_of("back", LISTS, LISTS[0]), secrets.token_hex(4)
    folder = visit.folder / TRASH / deletion / path.parent.name
    with writing_to(folder):
        folder.mkdir(parents=True)
        path.rename(folder / path.name)
    return redirect(address(back, {"deleted": deletion, **rules_field(visit.remembered_rules)}))


def restore(visit: Visit) -> Response:
    """Bring a file back, under another name if its own has been taken since."""
    back, deletion = visit.one_of("back", LISTS, LISTS[0]), visit.get("deleted")
    for path in list((visit.folder / TRASH).glob("*/*/*")):
        if path.parents[1].name == deletion:
            home = visit.folder / path.parent.name / path.name
            with writing_to(home.parent):
                path.rename(home.with_stem(f"{home.stem}-{deletion}") if home.exists() else home)
    return redirect(back)
