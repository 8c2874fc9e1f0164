import zipfile
from pathlib import Path

import numpy as np
import pytest

import analyzer
from analyzer.engine.policies.network import WEIGHTS, blank_weights
from analyzer.engine.policies.weights import SHIPPED, load_weights, save_weights, weights_hash

SAMPLE = Path(__file__).parents[2] / "samples" / "weights-format-1.npz"


def fields(**changes):
    weights = blank_weights()
    return {"format": np.array(1, np.int32), **{name: weights[name] for name in WEIGHTS.names}, **changes}


def test_the_shipped_weights_are_small_integers():
    assert SHIPPED.stat().st_size < 4_000_000
    with np.load(SHIPPED, allow_pickle=False) as stored:
        assert {stored[name].dtype.kind for name in stored} == {"i"}


def test_weights_are_saved_whole(tmp_path):
    save_weights(tmp_path / "copy.npz", load_weights())
    assert weights_hash(load_weights(tmp_path / "copy.npz")) == weights_hash(load_weights())
    assert weights_hash(blank_weights()) != weights_hash(load_weights())


def test_stored_weights_of_format_1_play_as_they_did():
    """The totals change if a feature does, which takes a new format and a way to read the old one."""
    run = analyzer.simulate(deals=3000, seed=1, bot=f"learned:weights={SAMPLE}").frame()
    assert (run["made_count"].sum(), run["points_sum"].sum()) == (904, 283_830)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_text("weights", encoding="utf-8"),
        lambda path: path.write_bytes(SHIPPED.read_bytes()[:-5000]),
        lambda path: path.write_bytes(
            SHIPPED.read_bytes()[:90_000] + bytes(8) + SHIPPED.read_bytes()[90_008:]
        ),
        lambda path: zipfile.ZipFile(path, "w").close(),
        lambda path: np.savez_compressed(path, **fields(heads=np.zeros(3, np.int32))),
        lambda path: np.savez_compressed(path, **fields(caution=np.zeros(3))),
        lambda path: np.savez_compressed(path, **fields(caution=np.array([{}, {}, {}]))),
        lambda path: path.mkdir(),
    ],
)
def test_damaged_weights_are_refused_by_name(tmp_path, spoil):
    spoil(tmp_path / "mine.npz")
    with pytest.raises(analyzer.BadInput, match=r"mine\.npz is damaged"):
        load_weights(tmp_path / "mine.npz")


def test_newer_and_missing_weights_are_refused(tmp_path):
    np.savez(tmp_path / "new.npz", format=np.array(2, np.int32))
    with pytest.raises(analyzer.BadInput, match="have format 2"):
        load_weights(tmp_path / "new.npz")
    with pytest.raises(analyzer.BadInput, match=r"Cannot read the weights .*none\.npz"):
        load_weights(tmp_path / "none.npz")
