import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from analyzer.engine.policies.weights import SHIPPED

SCRIPTS = Path(__file__).parents[3] / "scripts"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["train.py", "mine.npz", "--start", "mine.npz"], "cannot write mine.npz"),
        (["train.py", "missing/new.npz"], "cannot write missing"),
        (["train.py", "new.npz", "--start", "mine.npz"], "new.npz.checkpoint is damaged"),
        (["expert_table.py", "--weights", "missing.npz"], "Cannot read the weights missing.npz"),
    ],
)
def test_a_long_job_refuses_bad_files_before_it_starts(tmp_path, words, cause):
    shutil.copy(SHIPPED, tmp_path / "mine.npz")
    (tmp_path / "new.npz.checkpoint").write_bytes(b"PK")
    script, *arguments = words
    done = subprocess.run(
        [sys.executable, SCRIPTS / script, *arguments],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 1
    assert done.stderr.startswith(f"Error: {cause}")
    assert (tmp_path / "mine.npz").read_bytes() == SHIPPED.read_bytes()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mine.npz", "new.npz.checkpoint"]
