"""Every `Phrase(...)` in the source, found without running it."""

import ast
import re
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from string import Formatter
from threading import Barrier

import pytest

import analyzer
from analyzer.common.chunks import run_chunks
from analyzer.common.language import Phrase, in_current_language, language, speaking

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


def english_grammar(template):
    """Japanese has no twin for a field that picks an article, or a singular or a plural."""
    return {"article", *(name for _, name, spec, _ in Formatter().parse(template) if spec and "|" in spec)}


def have_same_fields(en, ja):
    return fields(en) - english_grammar(en) <= fields(ja) <= fields(en)


@pytest.mark.slow
def test_the_walk_finds_the_phrases():
    assert Phrase("declare", "デクレア") in [phrase for _, phrase in all_phrases()]


def test_both_languages_have_the_same_fields():
    assert [place for place, (en, ja) in all_phrases() if not have_same_fields(en, ja)] == []


def test_a_call_is_never_koru():
    """Japanese players say 宣言, as the glossary does."""
    assert [place for place, (_, ja) in all_phrases() if "コール" in ja] == []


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


def test_two_threads_keep_their_own_languages_and_pass_them_to_their_workers():
    both_speaking = Barrier(2, timeout=30)

    def request(lang):
        with speaking(lang):
            both_speaking.wait()
            heard = {language(), *run_chunks(lambda *_: language(), 8, 1, jobs=2)}
            both_speaking.wait()
        return heard

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(request, ["ja", "en"])) == [{"ja"}, {"en"}]


@pytest.mark.slow
def test_the_language_reaches_another_process_and_does_not_stay_there():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool, speaking("ja"):
        assert pool.submit(in_current_language(language)).result() == "ja"
        assert pool.submit(language).result() == "en"


def test_a_count_chooses_the_singular_or_the_plural():
    deals = Phrase("{count:,} {count:deal|deals}", "{count:,}ラウンド")
    assert [deals(count=count) for count in (0, 1, 1000)] == ["0 deals", "1 deal", "1,000 deals"]
