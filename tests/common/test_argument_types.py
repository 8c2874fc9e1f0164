import inspect
from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict, Unpack

import numpy as np
import pytest

import analyzer
from analyzer import BadInput
from analyzer.common.argument_types import check_argument_types
from analyzer.common.files.writing import PathLike
from analyzer.common.language import speaking

HAND = "AQ9.J86.AQ976.A"
FUNCTIONS = [name for name in analyzer.__all__ if name.islower()]


@check_argument_types
def example(premiums: bool = True, *, seed: int | None = None, out: PathLike | None = None):
    return premiums, seed, out


@pytest.mark.parametrize("premiums", [False, np.True_])
@pytest.mark.parametrize(("seed", "out"), [(None, None), ("1e6", "run"), (np.int64(3), Path("run"))])
def test_values_that_mean_one_thing_pass_unchanged(premiums, seed, out):
    assert example(premiums, seed=seed, out=out) == (premiums, seed, out)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: analyzer.advise(HAND, premiums="False"), "premiums must be True or False, not `'False'`"),
        (lambda: analyzer.advise(HAND, progress=True), "progress must be a function"),
        (lambda: analyzer.simulate(10, record=True), "record must be text or a path, not `True`"),
        (lambda: analyzer.simulate(10, resume="no"), "resume must be True or False"),
        (lambda: analyzer.duel("random", premiums=None), "premiums must be True or False"),
        (lambda: analyzer.chart(4), "condition must be text"),
        (lambda: analyzer.figure("bids", 4), "source must be text or a path or a Run object"),
    ],
)
def test_a_wrong_type_is_bad_input_that_names_the_argument(call, message):
    with pytest.raises(BadInput, match=message):
        call()


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_argument_of_every_public_function_is_checked(name):
    function = getattr(analyzer, name)
    parameters = inspect.signature(function).parameters.values()
    for parameter in {each.name for each in parameters if each.kind is not each.VAR_KEYWORD} - {"executor"}:
        with pytest.raises(BadInput, match=f"^{parameter} must be"):
            function(**{parameter: object()})


def test_the_refusal_in_japanese():
    with speaking("ja"), pytest.raises(BadInput, match="out には文字列かパスを指定してください"):
        example(out=3)


def test_keywords_described_by_a_typed_dict_are_checked():
    class Keywords(TypedDict, total=False):
        greyscale: bool

    @check_argument_types
    def draw(**options: Unpack[Keywords]):
        return options

    assert draw(greyscale=True) == {"greyscale": True}
    with pytest.raises(BadInput, match="greyscale must be True or False"):
        draw(greyscale="no")


def test_the_items_of_a_list_of_texts_are_checked():
    @check_argument_types
    def grouped(by: str | Sequence[str]):
        return list(by)

    assert grouped(["bid"]) == grouped(np.array(["bid"])) == ["bid"]
    with pytest.raises(BadInput, match="by must be text"):
        grouped(["bid", None])
