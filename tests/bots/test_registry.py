import subprocess
import sys

import pytest

from analyzer.bots.names import parse_bot_name, split_bot_names
from analyzer.bots.registry import make_bot
from analyzer.common.errors import BadInput
from analyzer.common.language import speaking
from analyzer.engine.policies.dispatch import HEURISTIC, LEARNED, PATIENT_HEURISTIC, RANDOM


@pytest.mark.parametrize(
    ("text", "kind", "settings"),
    [
        ("random", "random", {}),
        (" Learned ", "learned", {}),
        ("search:samples=200", "search", {"samples": "200"}),
        ("ｓｅａｒｃｈ：ｓａｍｐｌｅｓ＝２００", "search", {"samples": "２００"}),
        (r"learned:weights=C:\x\w.npz", "learned", {"weights": r"C:\x\w.npz"}),
        (r"search:weights=C:\a b\ｗ.npz:samples=5", "search", {"weights": r"C:\a b\ｗ.npz", "samples": "5"}),
        (r"search:samples=5:weights=D:/lr=3/w.npz", "search", {"samples": "5", "weights": "D:/lr=3/w.npz"}),
    ],
)
def test_a_name_is_read_with_its_settings_and_can_be_read_again(text, kind, settings):
    name = parse_bot_name(text)
    assert (name.kind, name.settings) == (kind, settings)
    assert parse_bot_name(str(name)) == name


@pytest.mark.parametrize(
    "names",
    [
        ["learned"],
        ["random", "heuristic", "learned"],
        ["search:samples=1,000", "random", "search:samples=2,000"],
        [r"learned:weights=C:\Smith, J\a,b,learned.npz", "heuristic:early=no", "random"],
        [r"learned:weights=C:\w.npz", "heurstic", "random"],
        ["cmd:bot --depth 1,2", "cmd:bot a,b", "learned"],
        ["search:samples=9", "nobody", "random"],
    ],
)
@pytest.mark.parametrize("comma", [",", ", ", "、"])
def test_a_list_is_split_only_between_bots(names, comma):
    assert split_bot_names(comma.join(names)) == names


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("random", RANDOM),
        ("heuristic", HEURISTIC),
        ("heuristic:early=yes", HEURISTIC),
        ("heuristic:early=No", PATIENT_HEURISTIC),
        ("learned", LEARNED),
    ],
)
def test_compiled_bots_have_a_policy_and_only_learned_has_weights(name, kind):
    bot = make_bot(name)
    assert (bot.name, bot.policy.kind, bot.weights is not None) == (name, kind, kind == LEARNED)


def test_search_counts_its_effort_in_samples():
    bot = make_bot("search:samples=1k")
    assert (bot.samples, bot.policy, bot.weights) == (1000, None, make_bot("learned").weights)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("lerned", "Did you mean learned"),
        ("", "The bots are random, heuristic, basic, system, learned, search"),
        ("search:sample=3", "Did you mean samples"),
        ("search:200", "NAME=VALUE"),
        ("search:samples=", "NAME=VALUE"),
        ("search:samples=0", "from 1 to 100,000"),
        ("search:samples=1e9", "from 1 to 100,000"),
        ("search:samples=many", "not `many`"),
        ("search:samples=1:samples=2", "given twice"),
        ("random:samples=2", "takes no settings"),
        ("heuristic:early=maybe", "yes or no, not `maybe`"),
        ("learned:weights=no-such-weights.npz", "no-such-weights.npz"),
        ("cmd:", "write the program"),
        pytest.param("x" * 100_000, "at most 4,000 characters", id="long"),
        (7, "a name or a function"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(name, cause):
    with pytest.raises(BadInput, match=cause):
        make_bot(name)


def test_refusals_speak_japanese():
    with speaking("ja"), pytest.raises(BadInput, match="learned のことですか"):
        make_bot("lerned")


@pytest.mark.slow
def test_search_is_loaded_only_for_a_search_bot():
    code = (
        "import sys; from analyzer.bots.lineup import make_lineup; make_lineup('learned');"
        "sys.exit('analyzer.engine.search' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
