import html
import io
import json
import os
import re
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from urllib.parse import urlsplit

import pytest
from fastapi.testclient import TestClient
from PIL import Image

from analyzer.bots.names import SETTINGS
from analyzer.coach.practice.history import Results
from analyzer.coach.practice.history_file import HistoryFile
from analyzer.drawing import style
from analyzer.web import quotas, storage, visitors
from analyzer.web.advice import api
from analyzer.web.app import make_app
from analyzer.web.refusals import MOST_BODY_BYTES
from tests.tabletop import HAND
from tests.web_visitor import TOKEN, play_out, settled, start_match, words

URL, PROXY = "https://club.example", "127.0.0.1"
PAD = f"Trump: H\nSeat: 1\nHand: {HAND}\nBid cards: SQ S9 DA\n"
QUESTION = {"hand": HAND, "trump": "H", "seat": 1, "samples": 10}


@pytest.fixture
def start(tmp_path):
    """Start the app, and return a way to make its visitors. A test can set limits first."""
    apps = []

    def start():
        apps.append(
            app := make_app(
                tmp_path, TOKEN, prepare=lambda job: None, is_public=True, url=URL, proxies=[PROXY]
            )
        )

        def visitor(address="192.0.2.1", peer=PROXY, keeps_cookies=True):
            client = TestClient(
                app, URL, headers={"X-Forwarded-For": address, "Origin": URL}, client=(peer, 1)
            )
            if not keeps_cookies:
                client.event_hooks["request"].append(lambda request: request.headers.pop("cookie", None))
            return client

        visitor.site = app.state.site
        return visitor

    yield start
    for app in apps:
        app.state.site.pool.close()


@pytest.fixture
def visitor(start):
    return start()


def folder_of(client, tmp_path):
    return tmp_path / "visitors" / client.cookies["__Host-ninety-nine-visitor"].partition(".")[0]


def saved_by(client):
    archive = zipfile.ZipFile(io.BytesIO(client.get("/data/ninety-nine-data.zip").content))
    return sorted(name.partition("/")[0] for name in archive.namelist())


def answer_once(folder):
    with HistoryFile(folder).editing() as history:
        history.results[date(2026, 1, 1), "bid"] = Results(1, 1)


def invitation_of(client):
    return html.unescape(re.search('data-copy="([^"]+)"', client.get("/data?invite=1").text)[1])


def test_anyone_may_visit_and_gets_a_cookie_that_no_script_or_other_host_can_use(visitor, tmp_path):
    page = visitor().get("/")
    assert page.status_code == 200 and not (tmp_path / "visitors").exists()
    assert re.fullmatch(
        r"__Host-\S+; HttpOnly; Max-Age=\d+; Path=/; SameSite=lax; Secure", page.headers["set-cookie"]
    )


@pytest.mark.parametrize(
    "header", [{"Origin": "http://club.example"}, {"Origin": "null"}, {"Host": "other.example"}]
)
def test_a_request_from_elsewhere_is_refused_and_replaces_no_cookie(visitor, header):
    answer = visitor().post("/data/erase", headers=header)
    assert answer.status_code == 403 and "set-cookie" not in answer.headers


def test_a_private_app_behind_a_proxy_still_needs_its_token(tmp_path):
    client = TestClient(
        make_app(tmp_path, TOKEN, prepare=lambda job: None, url=URL), URL, headers={"Origin": URL}
    )
    assert client.get("/").status_code == 401
    page = client.post(f"/rules?token={TOKEN}", follow_redirects=False)
    assert page.status_code == 303 and "visitor" not in page.headers["set-cookie"]
    assert client.get(f"/data?token={TOKEN}").status_code == 404


def test_nobody_reaches_anothers_match_file_job_or_deleted_match(visitor):
    ann, ben = visitor(), visitor()
    gone = start_match(ann, seed="1").url.path
    deletion = ann.post(f"{gone}/delete").url.params["deleted"]
    match, file = start_match(ann).url.path, ann.post("/review/open", content=PAD, follow_redirects=False)
    job = re.search(r'action="(/jobs/\w+)/stop', ann.get("/statistics?deals=1e8").text)[1]
    file = file.headers["location"]
    for address in (match, f"{match}/file", match.replace("/play", "/review/match"), file):
        assert ben.get(address).status_code == 404
    for address in (f"{match}/delete", f"{match}/step", f"{file}/delete"):
        assert ben.post(address).status_code == 404
    ben.post("/restore", data={"deleted": deletion})
    ben.post(f"{job}/stop")
    assert "total" not in ben.get(job).json() and saved_by(ben) == []
    ben.post("/data/erase")
    assert saved_by(ann) == ["deals", "matches"] and not ann.get(f"{job}?revision=0").json()["changed"]


def test_a_cookie_that_we_did_not_give_makes_a_new_visitor(visitor, tmp_path):
    match, name = start_match(ann := visitor()).url.path, folder_of(ann, tmp_path).name
    code = invitation_of(ann).partition("code=")[2]
    for cookie in (name, f"{name}.{32 * '0'}", f"{name}.{code[-32:]}", code, "../.."):
        assert (
            visitor().get(match, headers={"Cookie": f"__Host-ninety-nine-visitor={cookie}"}).status_code
            == 404
        )


def test_data_outlasts_a_restart_and_expires_only_when_idle(start, tmp_path):
    visitor = start()
    ann, ben = visitor(), visitor()
    long_ago = time.time() - (storage.IDLE_DAYS + 1) * storage.DAY
    for client in (ann, ben):
        start_match(client)
        os.utime(folder_of(client, tmp_path), (long_ago, long_ago))
    ann.get("/")
    returning = start()()
    returning.cookies = ann.cookies
    assert saved_by(returning) == ["matches"] and not folder_of(ben, tmp_path).exists()


def test_a_download_can_be_put_back_any_number_of_times(visitor, tmp_path):
    ann, later = visitor(), visitor()
    table = start_match(ann)
    ann.post("/review/open", content=PAD, follow_redirects=False)
    answer_once(folder_of(ann, tmp_path))
    copy = ann.get("/data/ninety-nine-data.zip").content
    for _ in range(2):
        assert "have been added" in words(later.post("/data/import", content=copy))
    assert saved_by(later) == saved_by(ann) == ["deals", "matches", "practice.json"]
    (match,) = (folder_of(later, tmp_path) / "matches").iterdir()
    assert words(later.get(f"/play/{match.stem}")) == words(table)
    assert HistoryFile(folder_of(later, tmp_path)).read().total().asked == 1


def test_the_most_that_can_be_stored_can_be_put_back(visitor, tmp_path):
    ann, later = visitor(), visitor()
    ann.post("/review/open", content=PAD, follow_redirects=False)
    for number, size in enumerate([980_000] * 10 + [MOST_BODY_BYTES]):  # random, so that it does not pack
        (folder_of(ann, tmp_path) / "deals" / f"{number:012}-deal.txt").write_bytes(os.urandom(size))
    copy = ann.get("/data/ninety-nine-data.zip").content
    assert len(copy) > storage.MOST_MEGABYTES[0] * storage.MEGABYTE
    assert "have been added" in words(later.post("/data/import", content=copy))
    assert saved_by(later) == ["deals"] * 12
    assert ann.post("/review/open", content=copy).status_code == 413
    assert ann.post("/data/import", content=bytes(storage.MOST_COPY_BYTES + 1)).status_code == 413


def test_only_what_a_copy_adds_needs_room(visitor):
    def copy_of(text):
        with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
            archive.writestr("deals/a", text * 6_000_000)
        return content.getvalue()

    ann = visitor()
    assert [ann.post("/data/import", content=copy_of(text)).status_code for text in "aab"] == [200, 200, 400]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"notes.txt": "x"}, "not a file from"),
        ({"practice.json": "[]"}, "not a file from"),
        ({"matches/a.jsonl": "{"}, "not valid JSON"),
        ({"deals/a": " " * 11_000_000}, "limit of 10 MB"),
    ],
    ids=range(4),
)
def test_an_archive_that_is_not_ours_adds_nothing(visitor, files, cause):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    ann = visitor()
    assert cause in ann.post("/data/import", content=content.getvalue()).json()["message"]
    assert (
        ann.post("/data/import", content=content.getvalue()[:30]).status_code == 400 and saved_by(ann) == []
    )


def test_a_link_joins_two_devices_and_keeps_what_each_had(visitor, tmp_path, monkeypatch):
    desk, phone = visitor(), visitor("198.51.100.1")
    for seed, client in enumerate((desk, phone), start=1):
        start_match(client, seed=seed)
        answer_once(folder_of(client, tmp_path))
    link = invitation_of(desk)
    form = {"code": link.partition("code=")[2]}
    assert link.startswith(URL) and "is added to them" in words(phone.get(link))
    assert saved_by(phone).count("matches") == 1
    assert phone.post("/data/join", data={"code": form["code"].replace(".", ".9", 1)}).status_code == 403
    phone.post("/data/join", data=form)
    assert saved_by(phone) == saved_by(desk) == ["matches", "matches", "practice.json"]
    assert list((tmp_path / "visitors").iterdir()) == [folder_of(desk, tmp_path)]
    assert HistoryFile(folder_of(desk, tmp_path)).read().total().asked == 2
    monkeypatch.setattr(visitors, "INVITATION_MINUTES", -1)
    assert visitor().get(invitation_of(desk)).status_code == 403


def test_erasing_leaves_nothing_and_parts_the_devices(visitor, tmp_path):
    ann, other_device = visitor(), visitor()
    ann.post(f"{start_match(ann).url.path}/delete")
    other_device.cookies = dict(ann.cookies)
    assert "has been erased" in words(ann.post("/data/erase")) and not any((tmp_path / "visitors").iterdir())
    start_match(ann)
    assert saved_by(other_device) == []


def test_a_visitor_with_no_room_can_delete_and_go_on_and_others_have_theirs(visitor, tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "MOST_MEGABYTES", (0.015, 100, 100))
    ann = visitor()
    first, *_, refused = [start_match(ann, seed=seed) for seed in range(1, 4)]
    assert refused.status_code == 507 and "delete some" in refused.json()["message"]
    assert start_match(visitor()).status_code == ann.get(first.url).status_code == 200
    ann.post(f"{first.url.path}/delete")
    assert start_match(ann, seed=4).status_code == 200


def test_storage_is_limited_for_a_network_that_drops_its_cookies_and_in_total(start, monkeypatch):
    monkeypatch.setattr(storage, "MOST_MEGABYTES", (1, 0.02, 0.03))

    def saves(visitor, address):
        return visitor(address).post("/play", follow_redirects=False).status_code == 303

    visitor = start()
    assert [saves(visitor, "192.0.2.1") for _ in range(3)] == [True, True, False]
    assert [saves(start(), address) for address in ("192.0.2.1", "192.0.2.2", "192.0.2.3")] == [
        False,
        True,
        False,
    ]


@pytest.fixture
def strict(start, monkeypatch):
    monkeypatch.setattr(quotas, "REQUESTS", (3, 8, 12))
    monkeypatch.setattr(quotas, "SHORT_PERIOD", 3600)
    return start()


def served(client, count=10):
    return sum(client.get("/play/guide").status_code == 200 for _ in range(count))


def test_requests_are_limited_for_a_visitor_a_network_and_everyone(strict):
    greedy = strict()
    assert served(greedy, 20) == 1 + 3  # the first has no cookie
    assert int(greedy.get("/").headers["retry-after"]) > 0
    assert [served(strict()), served(strict())] == [4, 0]
    assert [served(strict("192.0.2.2")), served(strict("192.0.2.3"))] == [4, 0]


@pytest.mark.parametrize(
    ("first", "second", "peer", "are_one"),
    [
        ("192.0.2.1", "192.0.2.2", PROXY, False),
        ("192.0.2.1", "::ffff:192.0.2.1", PROXY, True),
        ("2001:db8:1:1::1", "2001:db8:1:ffff::2", PROXY, True),
        ("2001:db8:1::1", "2001:db8:2::1", PROXY, False),
        ("192.0.2.8, 192.0.2.1", "192.0.2.9, 192.0.2.1", PROXY, True),  # the proxy adds the last
        ("192.0.2.1", "192.0.2.2", "198.51.100.1", True),  # not from the proxy
    ],
)
def test_clients_without_cookies_are_one_visitor_for_each_network(strict, first, second, peer, are_one):
    clients = [strict(address, peer, keeps_cookies=False) for address in (first, second)]
    assert [served(client) for client in clients] == [3, 0 if are_one else 3]


def test_the_time_that_any_route_takes_is_charged(start, monkeypatch):
    monkeypatch.setattr(quotas, "PAGE_SECONDS", (1, 100))
    monkeypatch.setattr(quotas, "SHORT_PERIOD", 3600)
    monkeypatch.setattr(time, "thread_time", iter(range(1000)).__next__)
    visitor = start()
    assert served(visitor()) == 2 and served(visitor("192.0.2.2")) == 2


@pytest.mark.parametrize(
    "change",
    [
        {"bot": "cmd:echo"},
        {"rules": "rules.toml"},
        {"opponents": "json:loads"},
        *({"bot": f"{kind}:{name}=FILE"} for kind, names in SETTINGS.items() for name in names),
    ],
    ids=str,
)
def test_no_request_learns_whether_a_file_exists(visitor, tmp_path, change):
    def message(path):
        asked = {
            name: value.replace("FILE", str(path)).replace("rules.toml", str(path))
            for name, value in change.items()
        }
        answer = visitor().post("/api/advise", json=QUESTION | asked)
        assert answer.status_code == 400
        return re.sub("`.*`", "", answer.json()["message"])

    (tmp_path / "here").write_text("")
    assert message(tmp_path / "here") == message(tmp_path / "gone")


@pytest.mark.parametrize(
    "bot", ["cmd:echo", *(f"{kind}:{name}=FILE" for kind, names in SETTINGS.items() for name in names)]
)
def test_no_imported_match_learns_whether_a_file_exists(visitor, tmp_path, bot):
    start_match(ann := visitor())
    (saved,) = (folder_of(ann, tmp_path) / "matches").iterdir()

    def message(path):
        bots = json.dumps([bot.replace("FILE", path.as_posix()), "learned"])
        text = re.sub(r'"bots": \[.*?\]', f'"bots": {bots}', saved.read_text())
        answer = ann.post("/play/import", content=text)
        assert answer.status_code == 400
        return re.sub("“.*”", "", answer.json()["message"])

    (tmp_path / "here").write_text("")
    assert message(tmp_path / "here") == message(tmp_path / "gone")


def test_no_message_shows_where_the_host_keeps_its_files(visitor, tmp_path):
    (tmp_path / "visitors").write_text("in the way")
    answer = start_match(visitor())
    assert (
        answer.status_code == 500
        and "cannot write" in answer.text.lower()
        and tmp_path.name not in answer.text
    )


@pytest.mark.slow
def test_the_api_needs_no_token_and_answers_a_popular_question_once(visitor, monkeypatch):
    runs, advise = [], api.advise
    monkeypatch.setattr(api, "advise", lambda **keywords: runs.append(1) or advise(**keywords))
    with ThreadPoolExecutor(4) as readers, visitor(keeps_cookies=False) as client:
        answers = list(readers.map(lambda _: client.post("/api/advise", json=QUESTION).json(), range(4)))
    assert answers[0]["options"] and answers == 4 * answers[:1] and runs == [1]


@pytest.mark.slow
@pytest.mark.parametrize(
    "address",
    [
        "/",
        f"/advice?trump=H&hand={HAND}",
        "/chart?deals=500&title=A%26B",
        "/examples?if1=trumps",
        "/statistics?deals=500",
    ],
)
def test_a_link_has_a_picture_that_anyone_can_fetch_and_that_is_drawn_once(visitor, monkeypatch, address):
    drawn, figure_bytes = [], style.figure_bytes
    monkeypatch.setattr(style, "figure_bytes", lambda *given: drawn.append(1) or figure_bytes(*given))
    link = html.unescape(re.search('"og:image" content="([^"]+)"', visitor().get(address).text)[1])
    assert link.startswith(URL) and urlsplit(address).query.partition("&")[0] in link
    first, second = (visitor(keeps_cookies=False).get(link) for _ in range(2))
    assert Image.open(io.BytesIO(first.content)).width >= 1200
    assert first.content == second.content and drawn == [1]


@pytest.mark.slow
def test_a_link_to_a_problem_shows_its_hand(visitor):
    page = visitor(keeps_cookies=False).get("/practice/problem?kind=call&seed=1")
    link = html.unescape(re.search('"og:image" content="([^"]+)"', page.text)[1])
    picture = visitor(keeps_cookies=False).get(link)
    assert "hand=" in str(picture.url) and picture.headers["content-type"] == "image/png"


@pytest.mark.slow
def test_two_visitors_with_the_same_match_each_get_its_loss(visitor):
    for client in (visitor(), visitor()):
        *_, table = play_out(client, start_match(client))
        assert "Loss a deal" not in words(client.get("/review"))
        settled(client, table.url.path.replace("/play", "/review/match"))
        assert "Loss a deal" in words(client.get("/review"))
