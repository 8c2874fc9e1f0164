import os
from pathlib import Path

import pytest

from analyzer.common.errors import BadInput
from analyzer.common.files.manifest import OwnedFolder

NAMES = ("page.html", "figures/a.csv", "figures/b.csv")


def version(text, names=NAMES):
    return {name: f"{text}\n".encode() for name in names}


def contents(root):
    files = (path for path in root.rglob("*") if path.is_file() and path.name != "files.json")
    return {path.relative_to(root).as_posix(): path.read_text(encoding="utf-8").strip() for path in files}


@pytest.fixture
def folder(tmp_path):
    owned = OwnedFolder(tmp_path / "new" / "out", "files.json", NAMES)
    owned.check(NAMES)
    assert not owned.path.exists()
    owned.replace(version("old"))
    return owned


def test_own_files_are_replaced_or_dropped_and_others_left(folder):
    (folder.path / "figures/mine.txt").write_text("mine", encoding="utf-8")
    folder.replace(version("new", NAMES[:2]))
    assert contents(folder.path) == {"page.html": "new", "figures/a.csv": "new", "figures/mine.txt": "mine"}


def test_an_edited_file_is_kept_unless_asked(folder):
    (folder.path / NAMES[2]).write_text("edited", encoding="utf-8")
    before = contents(folder.path)
    with pytest.raises(BadInput, match=r"b\.csv has been edited"):
        folder.replace(version("new"))
    assert contents(folder.path) == before
    folder.replace(version("new", NAMES[:2]))
    assert contents(folder.path)[NAMES[2]] == "edited"
    OwnedFolder(folder.path, "files.json", NAMES, overwrite=True).replace(version("newer"))
    assert set(contents(folder.path).values()) == {"newer"}


def test_windows_line_endings_are_no_edit(folder):
    (folder.path / NAMES[0]).write_bytes(b"old\r\n")
    folder.replace(version("new"))
    assert set(contents(folder.path).values()) == {"new"}


def test_a_strangers_file_of_the_same_name_is_refused(tmp_path):
    (tmp_path / NAMES[0]).write_text("mine", encoding="utf-8")
    with pytest.raises(BadInput, match=r"page\.html was not written by"):
        OwnedFolder(tmp_path, "files.json", NAMES).check(NAMES)


def test_a_file_in_place_of_the_folder_is_refused(tmp_path):
    (tmp_path / "out").touch()
    with pytest.raises(BadInput, match="cannot write"):
        OwnedFolder(tmp_path / "out", "files.json", NAMES).check(NAMES)


@pytest.mark.parametrize("text", ["", "[]", '{"format": 2, "files": {}}'])
def test_a_damaged_or_newer_manifest_is_refused(folder, text):
    (folder.path / "files.json").write_text(text, encoding="utf-8")
    with pytest.raises(BadInput, match=r"files\.json"):
        folder.check(NAMES)


def test_a_file_held_open_is_found_before_any_is_replaced(folder, monkeypatch):
    real_open = os.open

    def locked(path, *rest):
        if Path(path).name == "b.csv":
            raise PermissionError(13, "Permission denied")
        return real_open(path, *rest)

    with monkeypatch.context() as patch, pytest.raises(BadInput, match=r"b\.csv"):
        patch.setattr(os, "open", locked)
        folder.replace(version("new"))
    assert contents(folder.path) == dict.fromkeys(NAMES, "old")


def test_writing_that_stopped_midway_is_mended_by_the_next(folder, monkeypatch):
    real_replace = Path.replace

    def interrupted(path, target):
        if target.name == "b.csv":
            raise KeyboardInterrupt
        return real_replace(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", interrupted)
        folder.replace(version("new"))
    assert set(contents(folder.path).values()) == {"new", "old"}
    folder.replace(version("newer"))
    assert contents(folder.path) == dict.fromkeys(NAMES, "newer")


def test_files_held_for_a_moment_are_waited_for(folder, antivirus):
    folder.replace(version("new", NAMES[:2]))
    assert contents(folder.path) == dict.fromkeys(NAMES[:2], "new")
