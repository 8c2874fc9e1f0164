import gc
import inspect
import json
import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest
import schemathesis
from click.testing import CliRunner
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error

import analyzer
from analyzer.cli.main import main
from analyzer.game.cards import PACK, cards_in
from analyzer.game.names import card_code
from analyzer.web.advice.api import AdviceRequest
from tests.tabletop import HAND, VIEW
from tests.web_visitor import BEARER, MOST_SECONDS, serving

QUESTION = {"hand": HAND, "trump": "H", "seat": 1, "samples": 40}
CODES = [card_code(card) for card in cards_in(PACK)]


def hand_number(number):
    step = 1 + number // len(CODES) % 3
    return [CODES[(number + step * place) % len(CODES)] for place in range(12)]


def test_the_fields_are_the_keywords_of_advise():
    keywords = set(inspect.signature(analyzer.advise).parameters) - {"jobs", "progress"}
    assert set(AdviceRequest.model_fields) == keywords | {"lang"}


def test_the_api_is_one_route(client):
    assert list(client.get("/api/openapi.json").json()["paths"]) == ["/api/advise"]


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "ja"])
def test_it_answers_as_the_command_does(client, lang):
    more = {"lay": "SA SQ DA declare", "scores": "10,45,20", "deals_left": 1, "lang": lang}
    flags = [
        f"--{name.replace('_', '-')}={value}" for name, value in (QUESTION | more).items() if name != "hand"
    ]
    printed = CliRunner().invoke(main, ["advise", HAND, *flags, "--format", "json"]).stdout
    assert client.post("/api/advise", json=QUESTION | more).json() == json.loads(printed)


@pytest.mark.slow
def test_a_view_needs_no_seat(client):
    answer = client.post("/api/advise", json={"hand": VIEW, "samples": 40})
    assert [answer.json()] == analyzer.advise(VIEW, samples=40).to_json()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hand": "SA SA"}, "twice"),
        ({"hand": None}, "`hand`"),
        ({"seat": None}, "`seat` is needed"),
        ({"seat": [1]}, "`seat` has the wrong type"),
        ({"jobs": 2}, "no field `jobs`"),
        ({"sample": 2}, "Did you mean samples?"),
        ({"lang": "fr"}, "en or ja"),
        ({"samples": 50_001}, "50,000"),
        ({"samples": "1e9"}, "50,000"),
        ({"samples": 201, "opponents": "expert"}, "200"),
        ({"opponents": "search:samples=100000"}, "200"),
        ({"top": 101}, "100"),
        ({"bot": "cmd:echo"}, "cannot name a program"),
        ({"bot": "search", "opponents": "ＣＭＤ：echo"}, "cannot name a program"),
        ({"opponents": "learned:weights=w.npz"}, "a program or a file"),
        ({"hand": "SA", "lang": "ja"}, "枚"),
        ({"bot": "cmd:echo", "lang": "ja"}, "プログラムやファイル"),
    ],
)
def test_bad_input_is_refused_with_its_cause(client, change, cause):
    answer = client.post("/api/advise", json=QUESTION | change)
    assert answer.status_code == 400 and cause in answer.json()["message"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"{",
        b"\xff\xfe\x00",
        b"[" * 100_000,
        b'{"hand": "\\ud800", "seat": 1}',
        b'{"\\ud800": 1, "lang": []}',
    ],
    ids=range(7),
)
def test_a_body_that_is_no_question_is_refused(client, body):
    answer = client.post("/api/advise", content=body)
    assert answer.status_code == 400 and answer.json()["message"]


@pytest.mark.slow
def test_schemathesis_finds_no_server_error(app, client):
    operation = schemathesis.openapi.from_dict(app.openapi())["/api/advise"]["POST"]
    modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]
    statuses = set()

    @given(case=st.one_of(modes), kept=st.integers(0, 30))
    @settings(
        max_examples=80,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    def check(case, kept):
        statuses.add(send(case))
        if isinstance(case.body, dict) and case.body:
            # Random text is never a hand, so each case also tries one of its fields in a sound question.
            name = sorted(case.body)[kept % len(case.body)]
            case.body = QUESTION | {name: case.body[name]}
            statuses.add(send(case))

    def send(case):
        return case.call_and_validate(
            base_url=address, headers=BEARER, checks=[not_a_server_error], timeout=MOST_SECONDS
        ).status_code

    with serving(app) as address:
        check()
    assert {200, 400} <= statuses


@pytest.mark.slow
def test_twenty_clients_at_once_each_get_their_own_answer(app):
    questions = [
        QUESTION | {"hand": hand_number(n), "seat": 1 + n % 3, "seed": n, "lang": ("en", "ja")[n % 2]}
        for n in range(20)
    ]
    with (
        serving(app) as address,
        httpx.Client(base_url=address, headers=BEARER, timeout=MOST_SECONDS, trust_env=False) as client,
    ):

        def ask(question):
            return client.post("/api/advise", json=question).json()

        with ThreadPoolExecutor(len(questions)) as clients:
            together = list(clients.map(ask, questions))
        assert together == [ask(question) for question in questions]
    for question, answer in zip(questions, together, strict=True):
        assert sorted(answer["hand"]) == sorted(question["hand"])
        assert bool(re.search("[ぁ-ん]", json.dumps(answer, ensure_ascii=False))) == (
            question["lang"] == "ja"
        )


@pytest.mark.slow
def test_memory_stays_flat_over_a_thousand_requests(client):
    def megabytes_after(numbers):
        for number in numbers:
            hand = hand_number(number)
            match number % 5:
                case 0:
                    question = QUESTION | {"hand": hand, "seat": 2, "seed": number, "samples": 4}
                    assert client.post("/api/advise", json=question).status_code == 200
                case 1:
                    assert client.post("/api/advise", json=QUESTION | {"hand": hand[1:]}).status_code == 400
                case _:
                    assert client.get("/advice", params={"hand": " ".join(hand)}).status_code == 200
        gc.collect()
        return psutil.Process().memory_info().rss / 1e6

    before = megabytes_after(range(100))
    assert megabytes_after(range(100, 1100)) - before < 10
