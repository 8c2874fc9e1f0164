"""Each screen's main job in a browser: on a phone in Japanese, and on a desktop in English."""

import re
from contextlib import ExitStack, closing, contextmanager
from urllib.parse import urlsplit

import httpx
import pytest
from fastapi import FastAPI, Request
from playwright.sync_api import expect

from analyzer.web.app import make_app
from analyzer.web.server import _launch_page
from tests.web_visitor import MOST_SECONDS, TOKEN, serving

pytestmark = pytest.mark.slow

DEVICES = {
    "phone": {
        "viewport": {"width": 360, "height": 700},
        "is_mobile": True,
        "has_touch": True,
        "locale": "ja",
    },
    "desktop": {"viewport": {"width": 1280, "height": 650}, "locale": "en"},
}
HAND = ["SA", "SQ", "S9", "HJ", "H8", "H6", "DA", "DQ", "D9", "D7", "D6", "CA"]
SHOWING = {"x": 12, "y": 30}  # the part of a card that the next one in a fan leaves in sight
# Taps at one place and one moment, however slow the machine is.
QUICK_TAPS = """selectors => selectors.forEach(selector => {
    const tap = new MouseEvent("click", {bubbles: true, cancelable: true, detail: 1, clientX: 99});
    document.querySelector(selector).dispatchEvent(Object.defineProperty(tap, "timeStamp", {value: 1}));
})"""


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    with running(tmp_path_factory.mktemp("data")) as address:
        yield address


@contextmanager
def running(folder, port=0):
    app = make_app(folder, TOKEN)
    with serving(app, port) as address, closing(app.state.site.pool):
        yield address


def is_fault(message):
    """A page that is reloaded is refused once, before its script adds the token. One test asks for a GIF."""
    return message.type == "error" and "401" not in message.text and ".gif" not in message.location["url"]


@contextmanager
def opened(browser, address, device, errors):
    with browser.new_context(base_url=address, reduced_motion="reduce", **DEVICES[device]) as context:
        context.set_default_timeout(1000 * MOST_SECONDS / 10)
        page = context.new_page()
        page.on("console", lambda message: is_fault(message) and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"/?token={TOKEN}")
        settle(page)
        yield page


@pytest.fixture(params=DEVICES)
def page(request, browser, address):
    errors = []
    with opened(browser, address, request.param, errors) as page:
        yield page
    assert errors == []


def settle(page):
    """Wait until nothing is on its way, and check that the page fits its window."""
    page.locator("body.loading, [data-job], form[data-after]").first.wait_for(
        state="detached", timeout=1000 * MOST_SECONDS
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert page.locator("nav:has([data-resumes])").evaluate_all(
        "rows => rows.every(row => row.scrollWidth <= row.clientWidth)"
    )


def tap(page, selector, **where):
    page.evaluate("document.body.click()")  # so that this is never the second of a double tap
    page.locator(selector).first.click(**where)
    settle(page)


def lay_three(page, within="main"):
    for place in (0, 5, 9):
        page.locator(f"{within} label.slot").nth(place).click(position=SHOWING)
    settle(page)


def take_turn(page):
    if page.locator("label.slot").count():
        lay_three(page)
        tap(page, "[data-when-picked]")
    elif page.locator(".calls").count():
        page.locator(".calls button").first.press("Enter")  # a second tap so soon would be ignored
        settle(page)
    else:
        tap(page, "button.slot.playable", position=SHOWING)


def tap_in_hand(page):
    tap(page, "[name=trump][value=H]")
    for code in HAND:
        page.locator(f"label:has([name=hand][value={code}])").click()
    settle(page)


def test_advice(page):
    assert "token" not in page.url
    tap(page, ".sections [href='/advice']")
    tap_in_hand(page)
    expect(page.locator("#outcome .raised")).to_have_count(3)
    asked, headline = page.url, page.locator(".headline").inner_text()
    lay_three(page, "#own")
    expect(page.locator("tr.mine")).to_have_count(1)
    tap(page, "#outcome .toolbar a")
    take_turn(page)
    take_turn(page)
    expect(page.locator(".table .raised")).to_have_count(1)
    tap(page, ".table .raised", position=SHOWING)
    expect(page.locator("#pick-played")).to_be_visible()
    page.evaluate("history.go(-5)")
    page.wait_for_url(asked)
    expect(page.locator(".headline")).to_have_text(headline, timeout=60_000)


def test_the_plan_is_in_sight_and_an_example_steps_through(page):
    page.goto(f"/advice?trump=H&seat=1&hand={'+'.join(HAND)}&bid_cards=SQ+S9+DA&calls=pass+pass+pass")
    page.locator(".headline").wait_for()
    settle(page)
    for part in (".headline", ".headline + .sentences", ".table .raised"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9)
    tap(page, "#example summary")
    gone = "cards => cards.filter(card => getComputedStyle(card).opacity < 1).length"
    for line, trick in (("better", 4), ("worse", 9)):
        page.check(f"[name=example-line][value={line}]")
        page.check(f"[name=example-trick][value='{trick}']")
        assert page.locator(".example-hands b:visible").count() == 36
        assert page.locator(f".example-hands.if-{line} b:visible").evaluate_all(gone) == 3 * (trick - 1)


def test_each_control_keeps_the_rest_of_the_question(browser, address):
    with opened(browser, address, "desktop", []) as page:
        page.goto(f"/advice?trump=H&hand={'+'.join(HAND[1:])}&lay=SQ+S9+DA")
        page.click("#settings summary")
        page.locator("#settings [name=scores]").nth(1).fill("45")
        tap(page, "#settings button")
        tap(page, "[name=seat][value='2']")
        tap(page, ".sections [href='/play']")
        tap(page, ".sections [href='/advice']")
        assert "seat=2" in page.url and "lay=SQ+S9+DA" in page.url
        boxes = page.locator("#settings [name=scores]").all()
        assert [box.input_value() for box in boxes] == ["", "45", ""]
        expect(page.locator("#settings [role=alert]")).to_contain_text("three totals")
        expect(page.locator("#hand-prompt")).to_have_text("Tap 1 more card.")
        page.context.set_offline(True)
        page.check("[name=trump][value=C]")
        page.context.set_offline(False)
        page.wait_for_url(re.compile("trump=C"))


def test_a_pasted_hand_waits_for_its_turn_up(page):
    page.goto("/advice")
    page.click("details:has(textarea) summary")
    page.fill("textarea", "♠K76 ♥108 ♦AJ9 joker")
    page.select_option("[name=turn_up]", "SA")
    page.wait_for_url(re.compile("turn_up=SA"))
    settle(page)
    expect(page.locator("textarea")).to_have_value("♠K76 ♥108 ♦AJ9 joker")


def test_a_match_and_its_review(page):
    tap(page, ".sections [href='/play']")
    page.check("[name=ending][value='1']")
    tap(page, "form[action='/play'] button")
    page.click("#preferences summary")
    tap(page, "[name=pace][value=fast]")
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("[data-key=h]")).to_be_in_viewport(ratio=0.9)
    tap(page, "[data-key=h]")
    expect(page.locator(".slot :checked")).to_have_count(3)
    tap(page, "[data-when-picked]")
    table = page.locator(".table").inner_text()
    page.reload()
    assert page.locator(".table").inner_text() == table
    for _ in range(30):
        if not page.locator("#result-0").count():
            take_turn(page)
    tap(page, "#result-0 .primary")
    expect(page.locator("#verdict tr.mine")).to_have_count(1)
    page.keyboard.press("ArrowRight")
    page.wait_for_url(re.compile("step=2"))
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator(".stepper")).to_be_in_viewport(ratio=0.9)
    tap(page, "#verdict [value=play]")
    assert "/play/" in page.url


def test_tapping_in_a_deal(page):
    page.goto("/review")
    tap(page, "[href='/review/enter']")
    tap_in_hand(page)
    tap(page, "#ready")
    for _ in range(4):  # the bid cards and three passes
        take_turn(page)
    tap(page, "#held-CA", position=SHOWING)
    tap(page, "#pick-played [value$=C7]")
    tap(page, "#pick-played [value$=Cx]")
    page.evaluate("() => { navigator.clipboard.writeText = null; document.execCommand = () => false }")
    tap(page, "[data-copy]")
    expect(page.locator("#toast")).to_contain_text("CA C7 Cx")  # to be copied by hand
    tap(page, "#toast")
    tap(page, "[action='/review/keep'] button")
    expect(
        page.locator(".steps .best, .steps .good, .steps .inaccuracy, .steps .mistake, .steps .blunder")
    ).to_have_count(3)


def test_quick_taps_all_count_on_pass_and_never_on_what_comes_under_the_finger(page):
    page.goto(f"/review/enter?trump=H&hand={'+'.join(HAND)}&bid_cards=SQ+S9+DA")
    settle(page)
    page.evaluate(QUICK_TAPS, ["[data-repeats=pass]"] * 3)
    page.wait_for_url(re.compile(r"calls=pass\+pass\+pass"))
    page.evaluate("document.body.click()")
    page.evaluate(QUICK_TAPS, ["#held-CA"])
    page.wait_for_url(re.compile("played=CA"))
    page.evaluate(QUICK_TAPS, [".toolbar a:last-child"])  # Change the hand
    settle(page)
    assert "played=CA" in page.url


def test_practice(page):
    page.goto("/practice/problem?kind=call&seed=1")
    settle(page)
    expect(page.locator("#verdict")).to_have_count(0)
    take_turn(page)
    expect(page.locator("#verdict tr.mine")).to_have_count(1)
    page.evaluate("scrollTo(0, 9999)")
    page.keyboard.press("n")
    settle(page)
    expect(page.locator(".opponent.left")).to_be_in_viewport(timeout=60_000)


def test_statistics(page):
    # Each device has its own seed, since the server remembers a run that was stopped.
    page.goto(f"/statistics?deals=1e8&seed={page.viewport_size['width']}")
    tap(page, "[action$='/stop'] button")
    expect(page.locator("[action$='/again']")).to_be_visible()
    page.select_option("[name=level]", "expert")
    expect(page.locator("[name=deals]")).to_have_value("10000")
    page.goto("/chart?deals=2000")
    page.select_option("[name=if1]", "trumps")
    settle(page)
    page.locator(".picture").evaluate("picture => picture.decode()")
    page.click("#style summary")
    page.fill("[name=title]", "Mine")
    with page.expect_request(re.compile("chart.csv")) as asking, page.expect_download() as saving:
        page.get_by_role("link", name="CSV").click()
    assert saving.value.suggested_filename == "chart.csv" and "title=Mine" in asking.value.url
    page.locator(".picture").evaluate("picture => { picture.src = picture.src.replace('.png', '.gif') }")
    expect(page.locator("figure [role=alert]")).to_be_visible(timeout=60_000)
    tap(page, "#results [href^='/examples']")
    expect(page.locator(".example .raised")).to_have_count(9)


def test_an_error_that_names_no_field_stands_under_the_one_that_caused_it(page):
    page.goto("/chart?deals=500&words=zzz")
    expect(page.locator("form > [role=alert]:first-child")).to_be_in_viewport()
    page.fill("[name=words]", "yyy")
    page.keyboard.press("Tab")
    expect(page.locator(".field:has([name=words]) + [role=alert]")).to_contain_text("yyy")
    expect(page.locator("main [role=alert]")).to_have_count(1)


def test_a_refused_form_says_why_beside_the_text_at_fault(browser, address):
    forms = [
        ("/play", "length", "abc"),
        ("/play", "length", "1.000"),  # a box that cut it short would start a match of one deal
        ("/play", "name", "West"),
        ("/rules", "declare", "abc"),
        ("/rules", "reveal", "1.000"),
        ("/advice", "text", "abc"),
    ]
    with opened(browser, address, "phone", []) as page:
        for path, name, typed in forms:
            page.goto(path)
            settle(page)
            page.locator("details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
            page.fill(f"[name={name}]", typed)
            for _ in range(2):
                tap(page, f"form:has(.field [name={name}]) button")
            error = page.locator(f":is(.field, .fields):has([name={name}]) + [role=alert]")
            expect(error).to_contain_text(f"「{typed}」")
            expect(error).to_be_in_viewport()
            expect(page.locator("#main [role=alert]")).to_have_count(1)
            expect(page.locator("#toast")).to_be_empty()
            expect(page.locator(f"[name={name}]")).to_have_value(typed)


def test_the_keyboard_is_enough_and_a_lost_server_loses_nothing(browser, tmp_path):
    # The server really stops, since `page.route` lets through a request that is sent just after it.
    with ExitStack() as server:
        address = server.enter_context(running(tmp_path))
        with opened(browser, address, "desktop", []) as page:
            page.goto("/play")
            page.locator("form[action='/play'] button").press("Enter")
            expect(page.get_by_role("checkbox", name=re.compile(" of ")).first).to_be_focused(timeout=60_000)
            for key in ("Space", "ArrowRight", "Enter", "ArrowRight", "Enter"):
                page.keyboard.press(key)
            server.close()
            page.keyboard.press("Enter")
            expect(page.locator("#toast")).to_contain_text("Your matches are saved", timeout=60_000)
            server.enter_context(running(tmp_path, urlsplit(address).port))
            expect(page.locator("#toast")).to_be_empty(timeout=60_000)
            expect(page.locator(".slot :checked")).to_have_count(3)
            page.keyboard.press("Enter")
            expect(page.locator(".calls button").first).to_be_focused(timeout=60_000)


def test_nothing_that_another_port_or_the_process_list_sees_lets_anyone_in(browser, address, tmp_path):
    neighbour, seen = FastAPI(), {}

    @neighbour.get("/")
    def listen(request: Request):
        seen.update(request.headers)

    argument = _launch_page(tmp_path, f"{address}/?token={TOKEN}&lang=ja")
    with serving(neighbour) as other, browser.new_context() as context:
        page = context.new_page()
        page.goto(argument)
        page.wait_for_url(f"{address}/")
        page.goto(f"{address}/play/guide")  # as from a bookmark
        expect(page.locator(".sections")).to_be_visible()
        with page.expect_navigation():
            page.evaluate("target => { location = target }", other)
        assert page.evaluate("localStorage.length") == 0
    assert "lang=ja" in seen["cookie"] and TOKEN not in argument + str(seen)
    assert httpx.get(address, headers={"cookie": seen["cookie"]}, trust_env=False).status_code == 401
