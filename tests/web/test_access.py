import re
import stat
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import analyzer
from analyzer.web import access
from analyzer.web.app import make_app
from analyzer.web.refusals import MOST_ADDRESS_BYTES, MOST_BODY_BYTES
from analyzer.web.tokens import signed_address, stored_token
from tests.web_visitor import BEARER, TOKEN, serving, words

PACKAGE = Path(analyzer.__file__).parent


@pytest.fixture
def stranger(app):
    return TestClient(app, base_url="http://127.0.0.1:9939")


@pytest.mark.parametrize(
    "address", ["/", "/play", f"/signed/{32 * '0'}/play", "/api/openapi.json", "/jobs/1", "/nothing"]
)
@pytest.mark.parametrize(
    "headers", [{}, {"Authorization": "Bearer wrong"}, {"Authorization": f"Basic {TOKEN}"}]
)
def test_every_request_needs_the_token(stranger, address, headers):
    answer = stranger.get(address, headers=headers)
    assert answer.status_code == 401 and "token" in answer.json()["message"]


def test_the_token_in_the_address_admits_one_request_and_is_in_no_answer(stranger):
    assert stranger.get("/", params={"token": "ワ"}).status_code == 401
    first = stranger.get("/", params={"token": TOKEN, "lang": "ja"})
    assert first.status_code == 200 and TOKEN not in first.text + str(first.headers)
    assert stranger.get("/").status_code == 401


def test_a_signed_address_reads_its_own_file_or_folder_and_no_more(stranger):
    guide, folder = signed_address(TOKEN, "/play/guide"), signed_address(TOKEN, "/play/")
    assert stranger.get(guide).status_code == stranger.get(folder + "guide").status_code == 200
    others = [
        guide.removesuffix("/guide"),
        folder.replace("/play/", "/review"),
        signed_address("other", "/play"),
    ]
    assert [stranger.get(each).status_code for each in others] == [401] * 3
    assert stranger.post(guide).status_code == 401


def test_another_servers_cookie_does_not_change_the_language(stranger):
    stranger.cookies.set("lang", "ja")
    assert '<html lang="en">' in stranger.get("/", headers=BEARER).text


def test_the_token_is_kept_for_its_owner_alone_and_replaced_if_damaged(tmp_path):
    token = stored_token(tmp_path / "data")
    assert len(token) >= 40 and stored_token(tmp_path / "data") == token
    assert sys.platform == "win32" or stat.S_IMODE((tmp_path / "data/token").stat().st_mode) == 0o600
    (tmp_path / "data/token").write_text("t" * 32)
    assert stored_token(tmp_path / "data") not in ("t" * 32, token)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9939"}, 200),
        ({"Host": "[::1]:9939"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "127.0.0.1.other.example:9939"}, 403),
        ({"Origin": "http://127.0.0.1:9939"}, 200),
        ({"Origin": "http://127.0.0.1:8000"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin_must_be_ours(client, headers, status):
    assert client.get("/", headers=headers).status_code == status


def test_a_server_on_the_network_answers_to_its_own_address(tmp_path):
    app = make_app(tmp_path, TOKEN, hosts=["192.0.2.7"], prepare=lambda job: None)
    client = TestClient(app, "http://127.0.0.1", headers=BEARER)
    assert [
        client.get("/", headers={"Host": host}).status_code for host in ("192.0.2.7:1", "192.0.2.8:1")
    ] == [200, 403]


def test_every_answer_has_a_policy_that_allows_nothing_inline(client, stranger):
    for answer in (client.get("/"), client.get("/nothing"), stranger.get("/")):
        policy = answer.headers["content-security-policy"]
        assert (
            "default-src 'self'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        )


def test_a_request_that_never_finishes_arriving_is_refused(app, monkeypatch):
    monkeypatch.setattr(access, "BODY_SECONDS", 0.05)
    with serving(app) as address, closing(HTTPConnection(address.removeprefix("http://"))) as connection:
        connection.request("POST", "/rules", b"half", BEARER | {"Content-Length": "8"})
        assert connection.getresponse().status == 408


def test_head_has_the_headers_of_get(client):
    head, whole = client.head("/play/guide"), client.get("/play/guide")
    assert (head.status_code, head.headers, head.content) == (200, whole.headers, b"")


def test_what_is_too_large_is_refused(client):
    body = b" " * (MOST_BODY_BYTES + 1)
    assert client.post("/api/advise", content=body).status_code == 413
    assert (
        client.post("/api/advise", content=iter([body[:9], body[9:]])).status_code == 413
    )  # no length given
    assert client.get("/advice", params={"hand": "x" * MOST_ADDRESS_BYTES}).status_code == 414


@pytest.mark.parametrize(
    "address",
    [
        "/static/..%2Fapp.py",
        "/play/..%2Ftoken",
        "/play/token/file",
        "/review/file/*",
        "/report/20000/../../token",
    ],
)
def test_no_address_names_a_path(client, tmp_path, address):
    stored_token(tmp_path)
    assert client.get(address).status_code == 404


def test_the_language_is_the_browsers_until_one_is_chosen(client):
    japanese = {"Accept-Language": "ja-JP,en;q=0.5"}
    assert "対戦する" in words(client.get("/", headers=japanese))
    client.get("/", params={"lang": "en"})
    assert "Play a match" in words(client.get("/", headers=japanese))


def test_an_error_is_a_page_for_the_address_bar(client):
    page = client.get("/advice?hand=<b>", headers={"Accept": "text/html"})
    assert page.status_code == 400 and "That did not work" in words(page) and "<b>" not in page.text


def test_no_page_or_script_names_another_site():
    files = [
        path
        for path in PACKAGE.rglob("*")
        if "web" in path.parts[len(PACKAGE.parts) :] and path.suffix in (".html", ".css", ".js")
    ]
    assert len(files) > 20
    assert [path.name for path in files if re.search("https?://", path.read_text(encoding="utf-8"))] == []
