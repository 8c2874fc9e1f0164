import errno
import json
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient

from analyzer.coach.play.saved_matches import read_match
from analyzer.coach.review.seat_deals import read_seat_deals
from analyzer.common.files.reading import Content
from analyzer.game.cards import PACK, cards_in
from analyzer.game.names import card_code, card_codes, card_text
from analyzer.ranking.ranker import Ranker
from analyzer.web.app import make_app
from analyzer.web.job_pool import Jobs
from analyzer.web.review import routes as review
from analyzer.web.shared import matches
from analyzer.web.templating import spoken_name
from analyzer.web.visitors import OWNER
from tests.tabletop import HAND, SAMPLES
from tests.web_visitor import BEARER, TOKEN, field, next_move, play_out, settled, start_match, words

pytestmark = pytest.mark.slow


def saved(tmp_path):
    (path,) = (tmp_path / "matches").glob("*.jsonl")
    return read_match(path)


def at_own_card(client, page):
    return next(
        each
        for each in play_out(client, page)
        if "slot playable" in each.text and "data-pick" not in each.text
    )


def cards_named(page):
    return {
        card
        for card in cards_in(PACK)
        if re.search(rf"\b{card_code(card)}\b|{card_text(card)}|{spoken_name(card)}", page.text)
    }


def test_no_page_has_a_hidden_card_or_the_seed_before_its_time(client, tmp_path):
    pages = 0
    for page in play_out(client, start_match(client, ending="3")):
        state, table = saved(tmp_path), page.url.path
        view = state.view
        seen = {*cards_in(sum(view.hands) | sum(view.laid)), *view.play, view.turn_up}
        if not state.is_deal_over:
            assert cards_named(page) <= seen and set(cards_in(view.hands[state.seat])) - set(
                view.play
            ) <= cards_named(page)
            pages += 1
        exported = client.get(f"{table}/file").text
        assert ("987654321" in page.text + exported) == state.is_over
        assert len(exported.splitlines()) == state.finished_count
        if state.number == 1 and len(view.play) == 4:
            assert client.get(f"/review/match/{table.split('/')[-1]}?deal=2").status_code == 400
    assert pages > 80 and state.is_over


@pytest.mark.parametrize("rules", ["classic", "revised"])
def test_a_move_replays_no_file_and_leaves_in_memory_what_the_file_holds(
    client, tmp_path, monkeypatch, rules
):
    page = start_match(client, ending="3", rules=rules)
    monkeypatch.setattr(matches, "read_match", lambda _: pytest.fail("the match was read again"))
    (path,) = (tmp_path / "matches").glob("*.jsonl")
    for _ in play_out(client, page):
        assert matches._read(path) == read_match(path)
    assert saved(tmp_path).is_over and saved(tmp_path).settings.rules.base == rules


def test_a_move_sent_twice_or_from_two_tabs_is_made_once(client, tmp_path):
    page = start_match(client)
    for _ in range(10):
        action, fields = next_move(page)
        before = saved(tmp_path).view
        with ThreadPoolExecutor(3) as tabs:
            page, *others = tabs.map(lambda _: client.post(action, data=fields), range(3))  # noqa: B023
        after = saved(tmp_path).view
        assert {each.status_code for each in (page, *others)} == {200}
        told = sum("changed nothing" in each.text for each in (page, *others))
        assert told == (0 if action.endswith("step") else 2)
        assert (
            len(after.calls + after.play) + any(after.laid)
            == len(before.calls + before.play) + any(before.laid) + 1
        )


def test_an_illegal_card_is_refused_and_undo_takes_back_a_legal_one(client, tmp_path):
    laid = client.post((move := next_move(page := start_match(client, no_premiums="1")))[0], data=move[1])
    before, table = saved(tmp_path), page.url.path
    refused = client.post(
        f"{table}/move", data={"turn": field(laid, "turn"), "move": move[1]["move"].split()[0]}
    )
    assert (
        refused.status_code == 400 and "bid cards" in refused.json()["message"] and saved(tmp_path) == before
    )
    undone = client.post(f"{table}/undo", data={"turn": field(laid, "turn")})
    assert field(undone, "turn") == field(page, "turn")


def test_a_match_survives_a_restart_and_a_full_disk(client, tmp_path, monkeypatch):
    page = at_own_card(client, start_match(client))
    before, (action, fields) = saved(tmp_path), next_move(page)

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "the disk is full" in client.post(action, data=fields).json()["message"]
    assert saved(tmp_path) == before
    restarted = TestClient(
        make_app(tmp_path, TOKEN, prepare=lambda job: None), "http://localhost", headers=BEARER
    )
    assert page.url.path in restarted.get("/play").text
    restarted.post(action, data=fields)
    assert len(saved(tmp_path).view.play) == len(before.view.play) + 1


def test_a_finished_match_is_exported_and_imported_whole(client, tmp_path):
    *_, page = play_out(client, start_match(client, name="<i>Ann"))
    assert "<i>" not in page.text and "<i>Ann" in words(page)
    state, file = saved(tmp_path), client.get(f"{page.url.path}/file").content
    next((tmp_path / "matches").glob("*.jsonl")).unlink()
    for _ in range(2):
        client.post("/play/import", content=file)
    assert saved(tmp_path) == state


def test_the_scored_deals_are_reviewed_as_the_persons_and_the_winner_stands_over_the_totals(client, tmp_path):
    pages = play_out(client, start_match(client, ending="3"))
    page = next(each for each in pages if "result-1" in each.text)
    for lang in ("ja", "en"):
        file = client.get(f"{page.url.path}/file?lang={lang}").content
        assert [deal.seat for deal in read_seat_deals([Content(file)])] == [0, 2]
    assert client.post("/play/import?name=deals.jsonl", content=file).url.path.startswith("/review/file/")
    *_, last = pages
    assert "You {} West {} East {} The last deal".format(*saved(tmp_path).totals) in words(last)


def test_every_match_is_listed_and_one_that_is_deleted_comes_back_whole(client, tmp_path):
    table = start_match(client).url.path
    content = (path := tmp_path / f"matches/{table.split('/')[-1]}.jsonl").read_bytes()
    notice = client.post(f"{table}/delete", data={"back": "/play"})
    assert "Continue" not in words(notice)
    path.write_bytes(content)  # another match takes its name
    for number in range(100):
        path.with_stem(f"ninety-nine-{number}").write_bytes(content)
    client.post("/advice/play", data={"hand": HAND, "trump": "H"})
    shown = words(client.post("/restore", data={"deleted": field(notice, "deleted")}))
    assert "Older matches (99)" in shown and "Practice deals (1)" in shown
    assert sum(each.read_bytes() == content for each in path.parent.iterdir()) == 102


def test_a_match_has_any_number_of_deals(client):
    assert "Deal 1 of 6" in words(start_match(client, length="６"))


def test_a_damaged_match_is_named_and_left_alone(client, tmp_path):
    start_match(client)
    (damaged := tmp_path / "matches/ninety-nine-damaged.jsonl").write_text("{")
    shown = words(client.get("/play"))
    assert damaged.name in shown and "Continue" in shown and damaged.read_text() == "{"


def test_a_match_of_the_first_release_is_imported(client):
    page = client.post("/play/import", content=(SAMPLES / "match-format-1.jsonl").read_bytes())
    assert "Deal 2" in words(page)


def test_an_imported_match_can_name_no_program_and_no_endless_search(client):
    *_, page = play_out(client, start_match(client))
    line = client.get(f"{page.url.path}/file").text
    for bot, status in (("heuristic", 303), ("cmd:echo", 400), ("search:samples=5000", 400)):
        for route in ("/play/import", "/review/open"):
            changed = line.replace('"learned"', json.dumps(bot))
            assert changed != line
            assert client.post(route, content=changed, follow_redirects=False).status_code == status


def test_the_tutor_holds_back_a_blunder_until_it_is_confirmed(client, tmp_path):
    page = start_match(client, ending="9")
    table = page.url.path
    client.post(f"{table}/preferences", data={"tutor": "1"})
    page = client.post((move := next_move(page))[0], data=move[1])
    hint = settled(client, table, turn=field(page, "turn"))
    assert "Candidates" in words(hint)
    if "doubt" not in str(page.url):  # the three highest spades were no blunder, but revealing them is
        page = client.post(
            f"{table}/move", data=(move := (table, {"turn": field(page, "turn"), "move": "reveal"}))[1]
        )
    before = saved(tmp_path)
    assert "would be a blunder" in words(page)
    other = "pass" if move[1]["move"] == "reveal" else " ".join(card_codes(before.view.hands[0])[-3:])
    client.post(f"{table}/move", data=move[1] | {"anyway": other})
    assert saved(tmp_path) == before
    client.post(f"{table}/move", data=move[1] | {"anyway": field(page, "anyway")})
    assert saved(tmp_path) != before


def test_a_change_of_language_grades_nothing_again(client, monkeypatch):
    def pages_in(lang, addresses):
        client.get("/", params={"lang": lang})
        return [words(settled(client, address)) for address in addresses]

    def check(*addresses):
        """The Japanese pages are the same as if they had been graded in Japanese."""
        pages_in("en", addresses)
        with monkeypatch.context() as patch:
            patch.delattr(Ranker, "rank")
            shown = pages_in("ja", addresses)
        Jobs(client.app.state.site.pool, OWNER).forget_all()
        review._reviews.clear()
        assert shown == pages_in("ja", addresses) and not re.search("West|East", "".join(shown))

    monkeypatch.setattr(Ranker, "samples_for", lambda *_: 200)
    pages = play_out(client, start_match(client))
    page = next(each for each in pages if each.text.count("slot playable") > 1)
    check(f"{page.url.path}?turn={field(page, 'turn')}")
    *_, page = pages
    check(
        *(f"{page.url.path.replace('/play/', '/review/match/')}?step={step}" for step in (1, 3, 4, 5, "end"))
    )


def test_forced_cards_are_played_only_if_that_is_wanted(client, tmp_path):
    pages = play_out(client, start_match(client))
    page = next(each for each in pages if each.text.count("slot playable") == 1)
    before, table, turn = saved(tmp_path), page.url.path, {"turn": field(page, "turn")}
    client.post(f"{table}/step", data=turn)
    assert saved(tmp_path) == before
    assert "data-after" in client.post(f"{table}/preferences", data={"forced": "1"}).text
    client.post(f"{table}/step", data=turn)
    assert saved(tmp_path).view.play == (*before.view.play, *before.view.legal_choices())


def test_what_was_deleted_is_kept_for_a_week(app, client, tmp_path):
    old, recent = (
        client.post(f"{start_match(client, seed=seed).url.path}/delete").url.params["deleted"]
        for seed in (1, 2)
    )
    os.utime(tmp_path / "deleted" / old, (time.time() - 8 * 24 * 3600,) * 2)
    app.state.site.storage.sweep()
    assert [path.name for path in (tmp_path / "deleted").iterdir()] == [recent]


def test_revised_rules_let_the_first_trump_be_chosen(client, tmp_path):
    assert 'name="first_trump"' not in client.get("/play").text
    assert 'name="first_trump"' in client.get("/play?rules=revised").text
    start_match(client, rules="revised", first_trump="H")
    (path,) = (tmp_path / "matches").iterdir()
    assert json.loads(path.read_text())["trump"] == "H"
