import ast
import re
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from io import BytesIO
from multiprocessing import get_context
from string import Formatter
from threading import Barrier

import pytest
from babel.messages.mofile import read_mo

from analyzer.common.chunks import run_chunks
from analyzer.common.language import (
    LANGUAGES,
    LOCALE,
    Phrase,
    _,
    in_current_language,
    language,
    ngettext,
    pgettext,
    speaking,
    verbatim,
)
from scripts import translations

each_catalogue = pytest.mark.parametrize("lang", LANGUAGES[1:])


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def pairs(lang):
    """Each English message, in its plural form if it has one, with each form of its translation."""
    messages = [message for message in translations.read(lang) if message.id]
    return [(forms(message.id)[-1], text) for message in messages for text in forms(message.string)]


def placeholders(template):
    return {(name, spec) for _text, name, spec, _kind in Formatter().parse(template) if name is not None}


def test_there_is_a_japanese_catalogue():
    assert ("declare", "デクレア") in pairs("ja")
    assert "ja" in LANGUAGES


@pytest.mark.slow
@each_catalogue
def test_every_message_is_translated_and_compiled(lang):
    """If this fails, run `python scripts/translations.py`."""
    messages = [each for each in translations.updated(translations.read(lang)) if each.id]
    assert [each.id for each in messages if not translations.is_translated(each)] == []
    compiled = read_mo(BytesIO((LOCALE / lang / "LC_MESSAGES" / "messages.mo").read_bytes()))
    assert sorted(forms(each.string) for each in compiled if each.id) == sorted(
        forms(each.string) for each in messages
    )


@each_catalogue
def test_a_translation_has_the_placeholders_of_its_message(lang):
    assert [pair for pair in pairs(lang) if placeholders(pair[0]) != placeholders(pair[1])] == []


def test_a_call_is_never_koru():
    """Japanese players say 宣言, as the glossary does."""
    assert [en for en, ja in pairs("ja") if "コール" in ja] == []


def test_no_sentence_is_left_in_english():
    is_sentence, is_japanese = (
        re.compile("[a-z]+ [a-z]+ [a-z]+ [a-z]+").search,
        re.compile("[ぁ-ヿ一-鿿]").search,
    )
    assert [en for en, ja in pairs("ja") if is_sentence(en) and not is_japanese(ja)] == []


@pytest.mark.slow
def test_no_function_that_translates_uses_the_underscore_as_a_variable():
    def mixes(function):
        nodes = list(ast.walk(function))
        stored = [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
        arguments = [node.arg for node in nodes if isinstance(node, ast.arg)]
        called = [getattr(node.func, "id", None) for node in nodes if isinstance(node, ast.Call)]
        return "_" in called and "_" in stored + arguments

    trees = [ast.parse(path.read_bytes()) for path in translations.PACKAGE.rglob("*.py")]
    functions = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    assert [function.name for function in functions if mixes(function)] == []


def test_a_phrase_speaks_the_language_of_the_moment():
    aces = Phrase("side {cards}").fill(cards=Phrase("aces"))
    with speaking("ja"):
        assert (aces(), aces.english, verbatim("aces")()) == ("切り札以外のエース", "side aces", "aces")
    assert aces() == "side aces"


def test_a_count_chooses_the_form():
    def tricks(count):
        return ngettext("{count} trick", "{count} tricks", count)

    assert [tricks(count) for count in (0, 1, 2)] == ["0 tricks", "1 trick", "2 tricks"]
    with speaking("ja"):
        assert [tricks(count) for count in (1, 2)] == ["1トリック", "2トリック"]


def test_a_context_chooses_the_meaning():
    with speaking("ja"):
        assert (_("Made"), pgettext("an outcome", "Made")) == ("成功率", "成功")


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
