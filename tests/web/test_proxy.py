"""The command behind a real HTTPS proxy, set up as docs/hosting.md says, and used with a browser."""

import io
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import zipfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from analyzer.web.quotas import REQUESTS
from tests.web_visitor import MOST_SECONDS

pytestmark = pytest.mark.slow

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"
# Caddy then makes its own certificate, opens no other port, and changes nothing outside its folder.
LOCAL_ONLY = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
    storage file_system ./caddy
}
"""


@contextmanager
def started(*command, **settings):
    with subprocess.Popen(command, **settings) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    if not shutil.which("caddy"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this test needs Caddy on the PATH")
    folder = tmp_path_factory.mktemp("host")
    with socket.create_server(("127.0.0.1", 0)) as free:
        site = f"localhost:{free.getsockname()[1]}"
    flags = ["--public", "--url", url := f"https://{site}", "--port", "0", "--data", folder]
    with ExitStack() as running:
        app = running.enter_context(
            started(sys.executable, "-m", "analyzer", "web", *flags, stdout=subprocess.PIPE, text=True)
        )
        (behind,) = re.fullmatch(r"http://(127\.0\.0\.1:\d+)/\n", app.stdout.readline()).groups()
        documented = re.search("```caddyfile\n(.*?)```", HOSTING.read_text(encoding="utf-8"), re.DOTALL)[1]
        config = documented.replace("99.example.org", site).replace("127.0.0.1:9939", behind)
        (folder / "Caddyfile").write_text(LOCAL_ONLY + config)
        own_folders = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
        proxy = running.enter_context(started("caddy", "run", cwd=folder, env=os.environ | own_folders))
        deadline = time.monotonic() + MOST_SECONDS
        while not is_ready(url):
            assert proxy.poll() is None and time.monotonic() < deadline
            time.sleep(0.5)
        yield url


def client(**settings):
    return httpx.Client(verify=False, trust_env=False, **settings)


def is_ready(url):
    with suppress(httpx.TransportError), client() as visitor:
        return "data-job" not in visitor.get(url).raise_for_status().text
    return False


def test_a_match_is_carried_to_a_phone_downloaded_and_erased(browser, url):
    with ExitStack() as devices:
        desk, phone = (
            devices.enter_context(browser.new_context(base_url=url, ignore_https_errors=True)).new_page()
            for _ in range(2)
        )
        desk.goto("/play")
        desk.click("form[action='/play'] button")
        expect(desk.locator("label.slot")).to_have_count(12, timeout=60_000)
        assert phone.goto(match := desk.url).status == 404
        desk.click("footer a")
        desk.get_by_text("Show a code").press("Enter")
        phone.goto(desk.locator("[data-copy]").get_attribute("data-copy"))
        phone.click("main button")
        expect(phone.locator("#done-join")).to_be_visible()
        assert phone.goto(match).status == 200
        with desk.expect_download() as saving:
            desk.get_by_text("Download my data").press("Enter")
        copy = saving.value.path().read_bytes()
        assert len(zipfile.ZipFile(io.BytesIO(copy)).namelist()) == 1
        desk.click("summary")
        desk.get_by_text("Erase it all").press("Enter")
        expect(desk.locator("#done-erase")).to_be_visible()
        assert phone.goto(match).status == 404
        desk.set_input_files(
            "[type=file]", {"name": "copy.zip", "mimeType": "application/zip", "buffer": copy}
        )
        expect(desk.locator("#done-import")).to_be_visible()
        desk.get_by_role("link", name="日本語").click()
        expect(desk.locator("h1")).to_have_text("あなたのデータ")
        assert "token" not in desk.url and desk.evaluate("localStorage.length") == 0


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have only one loopback address")
def test_the_proxy_tells_visitors_apart_whatever_they_claim(url):
    def status(visitor, number):
        visitor.cookies.clear()
        claim = {"X-Forwarded-For": f"192.0.2.{number % 250}"}
        return visitor.get(f"{url}/static/icon.svg", headers=claim).status_code

    def client_at(address):
        return client(transport=httpx.HTTPTransport(verify=False, local_address=address))

    with client_at("127.0.0.2") as greedy, client_at("127.0.0.3") as other:
        assert any(status(greedy, number) == 429 for number in range(10 * REQUESTS[0]))
        assert status(other, 0) == 200
