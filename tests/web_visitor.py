"""Using the web app's pages as a browser would, but without one."""

import html
import re
import socket
import time
from contextlib import contextmanager
from threading import Thread

import uvicorn

TOKEN = "t" * 32
BEARER = {"Authorization": f"Bearer {TOKEN}"}
MOST_SECONDS = 600  # enough for a job that has to compile its kernels


def settled(client, address, **fields):
    """Return the page once its jobs have ended."""
    deadline = time.monotonic() + MOST_SECONDS
    while True:
        page = client.get(address, params=fields or None)
        if "data-job=" not in page.text:
            return page
        assert time.monotonic() < deadline


def words(page):
    """Return a page's text, without its markup."""
    inline = re.sub(r'<span class="suit \w+">(.*?)</span>', r"\1", page.text)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", inline)).split())


def field(page, name):
    return html.unescape(re.search(rf'name="{name}" value="([^"]*)"', page.text)[1])


def start_match(client, **fields):
    return client.post("/play", data={"level": "advanced", "ending": "1", "seed": "987654321"} | fields)


def next_move(page):
    """Return where a table's page would post next, and what: always the first legal choice."""
    action = re.search(r'action="(/play/[^"]*/(?:move|step|deal))"', page.text)
    if action is None:
        return None
    choices = re.findall(r'name="move" value="(\w+)"(?! disabled)', page.text)
    move = " ".join(choices[: 3 if "data-pick" in page.text else 1])
    return action[1], {"turn": field(page, "turn"), "move": move}


def play_out(client, page):
    """Yield each page of a match, to its end."""
    for _ in range(400):
        yield page
        if (move := next_move(page)) is None:
            return
        page = client.post(move[0], data=move[1])
    raise AssertionError("the match does not end")


@contextmanager
def serving(app, port=0):
    """Run the app on a port of this machine, by default a free one, and give its address."""
    server = uvicorn.Server(uvicorn.Config(app, lifespan="off", ws="none", log_config=None))
    with socket.create_server(("127.0.0.1", port)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = Thread(target=server.run, args=[[listener]], daemon=True)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join(10)
