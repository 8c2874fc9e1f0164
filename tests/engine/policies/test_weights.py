import hashlib
import zipfile
from pathlib import Path

import numpy as np
import pytest

import analyzer
from analyzer.bots.lineup import make_lineup
from analyzer.engine.dealing import deal_batch
from analyzer.engine.policies.network import WEIGHTS, blank_weights
from analyzer.engine.policies.weights import SHIPPED, load_weights, save_weights, weights_hash

SAMPLE = Path(__file__).parents[2] / "samples" / "weights-format-1.npz"


def fields(**changes):
    weights = blank_weights()
    return {name: weights[name] for name in WEIGHTS.names} | changes


def test_the_shipped_weights_are_small_integers():
    assert SHIPPED.stat().st_size < 4_000_000
    with np.load(SHIPPED, allow_pickle=False) as stored:
        assert {stored[name].dtype.kind for name in stored} == {"i"}


def test_weights_are_saved_whole(tmp_path):
    save_weights(tmp_path / "copy.npz", load_weights())
    assert weights_hash(load_weights(tmp_path / "copy.npz")) == weights_hash(load_weights())
    assert weights_hash(blank_weights()) != weights_hash(load_weights())


@pytest.mark.slow
def test_the_first_release_keeps_its_hash_and_its_choices():
    """The digest was taken before the weights had a second format."""
    deals = deal_batch(1, 0, 50_000)
    with make_lineup("learned:weights=released") as lineup:
        lineup.run(deals)
        assert lineup.weights == "4520030d"
    choices = deals["play"].tobytes() + deals["laid"].tobytes()
    assert hashlib.md5(choices).hexdigest() == "2c705f0976f61b2033e49c364da0c23b"


def test_weights_of_format_1_are_saved_as_they_were_read(tmp_path):
    save_weights(tmp_path / "copy.npz", load_weights(SAMPLE))
    with np.load(SAMPLE) as stored, np.load(tmp_path / "copy.npz") as copy:
        assert list(stored) == list(copy)
        assert all(np.array_equal(stored[name], copy[name]) for name in stored)


def test_stored_weights_of_format_1_play_as_they_did():
    """The totals change if a feature does, which takes a new format and a way to read the old one."""
    run = analyzer.simulate(deals=3000, seed=1, bot=f"learned:weights={SAMPLE}").frame()
    assert (run["made_count"].sum(), run["points_sum"].sum()) == (904, 283_830)


def test_stored_weights_of_format_2_play_as_they_did():
    deals = deal_batch(1, 0, 3000)
    with make_lineup(f"learned:weights={SAMPLE.with_name('weights-format-2.npz')}") as lineup:
        lineup.run(deals)
        assert lineup.weights == "7e76df5d"
    assert ((deals["tricks"] == deals["bids"]).sum(), deals["points"].sum()) == (887, 374_450)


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
        lambda path: np.savez(path, **fields(shortlist_size=np.int32(0))),
        lambda path: np.savez(path, **fields(lookahead_tricks=np.int32(-1))),
        lambda path: np.savez(path, format=np.int32(0)),
        lambda path: path.mkdir(),
    ],
)
def test_damaged_weights_are_refused_by_name(tmp_path, spoil):
    spoil(tmp_path / "mine.npz")
    with pytest.raises(analyzer.BadInput, match=r"mine\.npz is damaged"):
        load_weights(tmp_path / "mine.npz")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"heads": np.zeros(3, np.int32)}, r"heads is int32\[3\], and this version needs int32\[11, 32\]"),
        ({"caution": np.zeros(3)}, "caution is float64"),
        ({"caution": np.array([{}, {}, {}])}, "caution is object"),
        ({"dense_units": np.int32([48, 32, 32, 32, 32])}, r"dense_units is \[48, 32,"),
        ({"dense_units": np.int32([16] * 5)}, r"dense_units is \[16, 16,"),
        ({"format": np.int32(1)}, "rows is int8"),
    ],
)
def test_weights_of_another_shape_are_refused_as_that(tmp_path, change, message):
    np.savez(tmp_path / "mine.npz", **fields(**change))
    with pytest.raises(analyzer.BadInput, match=rf"mine\.npz are for a network of another shape: {message}"):
        load_weights(tmp_path / "mine.npz")


def test_an_array_with_bytes_after_its_end_is_damaged(tmp_path):
    with zipfile.ZipFile(SHIPPED) as shipped, zipfile.ZipFile(tmp_path / "mine.npz", "w") as copy:
        for name in shipped.namelist():
            copy.writestr(name, shipped.read(name) + b"?" * (name == "heads.npy"))
    with pytest.raises(analyzer.BadInput, match=r"mine\.npz is damaged"):
        load_weights(tmp_path / "mine.npz")


def test_newer_and_missing_weights_are_refused(tmp_path):
    np.savez(tmp_path / "new.npz", format=np.array(3, np.int32))
    with pytest.raises(analyzer.BadInput, match="have format 3"):
        load_weights(tmp_path / "new.npz")
    with pytest.raises(analyzer.BadInput, match=r"Cannot read the weights .*none\.npz"):
        load_weights(tmp_path / "none.npz")
