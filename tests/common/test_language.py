"""Every `Phrase(...)` in the source, found without running it."""

import ast
import re
from functools import cache
from pathlib import Path
from string import Formatter

import analyzer
from analyzer.common.language import Phrase, speaking

PACKAGE = Path(analyzer.__file__).parent


@cache
def all_phrases():
    return list(walk())


def walk():
    for path in sorted(PACKAGE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "Phrase":
                texts = [*node.args, *(keyword.value for keyword in node.keywords)]
                yield f"{path.relative_to(PACKAGE)}:{node.lineno}", Phrase(*map(literal_text, texts))


def literal_text(node):
    parts = [part.value for part in ast.walk(node) if isinstance(part, ast.Constant)]
    return "".join(part for part in parts if isinstance(part, str))


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def test_the_walk_finds_the_phrases():
    assert Phrase("declare", "デクレア") in [phrase for _, phrase in all_phrases()]


def test_both_languages_have_the_same_fields():
    assert [place for place, (en, ja) in all_phrases() if fields(en) != fields(ja)] == []


def test_a_declare_is_never_called_sengen():
    """Players use 宣言 for the ordinary bid."""
    assert [
        place
        for place, (en, ja) in all_phrases()
        if "declar" in en.lower() and "宣言" in ja and "デクレア" not in ja
    ] == []


def test_sentences_are_translated():
    assert [
        place
        for place, (en, ja) in all_phrases()
        if re.search(r"[a-z]+ [a-z]+ [a-z]+ [a-z]+", en) and not re.search("[ぁ-ヿ一-鿿]", ja)
    ] == []


def test_a_phrase_speaks_the_language_of_the_moment():
    seat = Phrase("seat {n}", "席{n}")
    with speaking("ja"):
        assert seat(n=1) == "席1"
    assert seat(n=1) == "seat 1"
