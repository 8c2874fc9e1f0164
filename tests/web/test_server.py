import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.tabletop import HAND
from tests.web_visitor import MOST_SECONDS

# The engine is never ready, and each request says when it has begun to wait.
NEVER_READY = """
import os, signal, sys, threading
from analyzer.cli.main import main
from analyzer.web import app, job_pool, server

def announced(method):
    return lambda *arguments: os.write(1, b"waiting\\n") and method(*arguments)

signal.signal(signal.SIGINT, signal.default_int_handler)
server.SHUTDOWN_SECONDS = None
app.warm_up_server = lambda *_: threading.Event().wait()
Jobs = job_pool.Jobs
Jobs.request, Jobs.wait_until_warm = map(announced, (Jobs.request, Jobs.wait_until_warm))
main(["web", "--port", "0", "--no-browser", "--data", sys.argv[1]])
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_answers_the_requests_that_wait_and_ends_quietly(tmp_path):
    command = [sys.executable, "-c", NEVER_READY, tmp_path]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server,
        httpx.Client(trust_env=False, timeout=MOST_SECONDS) as client,
        ThreadPoolExecutor() as tabs,
    ):
        try:
            address, question = server.stdout.readline().strip(), {"hand": HAND, "trump": "H", "seat": 1}
            asked = [
                tabs.submit(client.post, address.replace("/?", f"{path}?"), json=question)
                for path in ("/play", "/api/advise")
            ]
            assert [server.stdout.readline() for _ in asked] == ["waiting\n"] * 2
            server.send_signal(signal.SIGINT)
            assert "Traceback" not in server.communicate(timeout=MOST_SECONDS)[1]
            assert [each.result().status_code for each in asked] == [409, 409]
        finally:
            server.kill()
