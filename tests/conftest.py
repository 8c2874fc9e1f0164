import errno
import sys
import time
from collections import Counter
from pathlib import Path

import platformdirs
import pytest


@pytest.fixture
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def antivirus(monkeypatch):
    """As on Windows, each file is refused twice before it can be moved or deleted."""
    tries = Counter()

    def holding(action):
        def held(path, *rest, **settings):
            tries[action, path] += 1
            if tries[action, path] % 3:
                raise PermissionError(errno.EACCES, "Access is denied")
            return action(path, *rest, **settings)

        return held

    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    monkeypatch.setattr(Path, "replace", holding(Path.replace))
    monkeypatch.setattr(Path, "unlink", holding(Path.unlink))


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path_factory, monkeypatch):
    """No test may touch the matches or the practice history of whoever runs it."""
    monkeypatch.setattr(
        platformdirs, "user_data_path", lambda *_, **__: tmp_path_factory.getbasetemp() / "data"
    )
