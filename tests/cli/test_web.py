import os
import re
import signal
import socket
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil
import pytest
import uvicorn
from click.testing import CliRunner
from hatchling.builders.wheel import WheelBuilder

from analyzer.cli.main import main
from analyzer.web import app, server
from tests.tabletop import HAND
from tests.web_visitor import MOST_SECONDS

ROOT = Path(__file__).parents[2]
ADDRESS = r"(http://127\.0\.0\.1:\d+)/\?token=([\w-]+)"


@pytest.fixture
def run_briefly(tmp_path, monkeypatch):
    """Run the command up to where it would serve. It listens on loopback, whatever it asks for."""
    asked, create_server = [], socket.create_server

    class Listener:
        def __init__(self, address, **settings):
            asked.append(address[0])
            self.socket = create_server(("127.0.0.1", address[1]))

        def getsockname(self):
            return asked[-1], self.socket.getsockname()[1]

        def setsockopt(self, *_):
            pass

        def __enter__(self):
            return self

        def __exit__(self, *_):
            self.socket.close()

    def run(*flags):
        result = CliRunner().invoke(main, ["web", "--no-browser", "--data", str(tmp_path), *flags])
        return result, asked

    monkeypatch.setattr(socket, "create_server", Listener)
    monkeypatch.setattr(uvicorn.Server, "run", lambda *_: None)
    monkeypatch.setattr(app, "warm_up_server", lambda *_: None)
    return run


def test_it_listens_on_this_machine_only_and_prints_the_address_alone(run_briefly):
    result, asked = run_briefly("--port", "0")
    assert re.fullmatch(ADDRESS + "\n", result.stdout) and asked == ["127.0.0.1"]
    assert "unencrypted" not in result.stderr


def test_on_the_network_it_prints_a_code_and_a_warning(run_briefly, monkeypatch):
    addresses = {"docker": "172.17.0.1", "lo": "127.0.0.1", "wifi": "192.168.1.5", "unplugged": "192.168.9.9"}
    monkeypatch.setattr(
        psutil,
        "net_if_addrs",
        lambda: {
            name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in addresses.items()
        },
    )
    monkeypatch.setattr(
        psutil,
        "net_if_stats",
        lambda: {name: SimpleNamespace(isup=name != "unplugged") for name in addresses},
    )
    result, _ = run_briefly("--port", "0", "--host", "0.0.0.0")
    for_phone = result.stdout.strip().replace("127.0.0.1", "192.168.1.5")
    assert re.fullmatch(ADDRESS + "\n", result.stdout) and server.network_addresses() == [
        "192.168.1.5",
        "172.17.0.1",
    ]
    assert (
        for_phone in result.stderr
        and server._qr_code(for_phone) in result.stderr
        and "unencrypted" in result.stderr
    )


def test_a_public_app_prints_its_address_alone_and_keeps_apart_from_the_hosts_data(run_briefly, tmp_path):
    result, _ = run_briefly("--port", "0", "--public", "--url", " HTTPS://Club.example:443/")
    assert (
        re.fullmatch(r"http://127\.0\.0\.1:\d+/\n", result.stdout)
        and "https://club.example/ " in result.stderr
    )
    assert [path.name for path in tmp_path.iterdir()] == ["public"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--url", "club.example"], "such as https://"),
        (["--url", "https://club.example/99/"], "no path"),
        (["--proxy", "192.0.2.1"], "needs --url"),
        (["--url", "https://club.example", "--proxy", "*"], "an IP address"),
    ],
)
def test_an_address_that_cannot_be_used_is_explained(run_briefly, flags, cause):
    result, asked = run_briefly("--public", *flags)
    assert result.exit_code == 2 and cause in result.stderr and not asked


def test_a_port_in_use_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(
            main, ["web", "--no-browser", "--data", str(tmp_path), "--port", str(port)]
        )
    assert result.exit_code == 1 and f"port {port} is in use" in result.stderr and not result.stdout


@pytest.mark.slow
def test_it_runs_from_a_built_wheel_outside_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    zipfile.ZipFile(wheel).extractall(installed := tmp_path / "installed")
    start = f"import analyzer.cli.main as cli; assert cli.__file__.startswith({str(installed)!r}); cli.main()"
    command = [sys.executable, "-c", start, "web", "--port", "0", "--no-browser", "--data", "data"]
    environment = os.environ | {"PYTHONPATH": str(installed)}
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            address, token = re.fullmatch(ADDRESS, process.stdout.readline().strip()).groups()
            with httpx.Client(base_url=address, timeout=MOST_SECONDS, trust_env=False) as client:
                assert client.get("/").status_code == 401
                client.headers["Authorization"] = f"Bearer {token}"
                for page in ("/", "/advice", "/play", "/review", "/practice", "/statistics", "/report"):
                    assert client.get(page).status_code == 200
                for file in ("main.js", "page.css", "cards.svg"):
                    assert client.get(f"/static/{file}").status_code == 200
                question = {"hand": HAND, "trump": "H", "seat": 1, "samples": 10}
                assert client.post("/api/advise", json=question).json()["options"]
        finally:
            process.send_signal(signal.SIGTERM)
        assert "Traceback" not in process.communicate(timeout=60)[1]
