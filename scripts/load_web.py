"""Starts a public web app, has simulated visitors use it at a person's pace, and reports waits and memory.

The visitors share one network address, as a club does. Each chooses one thing after another from `PASTIMES`,
and sends the requests that a browser would. No two are given the same cards.
"""

import asyncio
import html
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click
import httpx
import numpy as np
import psutil
from markdown_tables import markdown_table

from analyzer.game.cards import DEALT, PACK
from analyzer.game.names import card_codes

PASTIMES = {"play": 4, "ask": 4, "practise": 1, "chart": 1}  # how often each is chosen
DEALS, HINT_SHARE, REVIEW_SHARE = 3, 1 / 20, 1 / 3  # of a match; of the moves; of the matches
TAP, CARD, BID, READ = 0.8, 4, 15, 40  # mean seconds for a person to tap, to choose, and to read an answer
ARRIVAL_SECONDS, PERIODS, WARM_UP_MINUTES = 60, 6, 10
GREEDY_TABS, GREEDY_PAUSE = 16, 0.2
MOVE, ADVICE = "A move, the person's or a bot's", "First advice on a hand"
TARGETS = {MOVE: 0.3, ADVICE: 2}  # seconds

waits: dict[str, list[float]] = defaultdict(list)
sent: Counter[str] = Counter()
failures: Counter[str] = Counter()
grabbed: Counter[int] = Counter()


@contextmanager
def timed(kind: str) -> Iterator[None]:
    began = time.perf_counter()
    yield
    waits[kind].append(time.perf_counter() - began)


def found(pattern: str, page: httpx.Response) -> str:
    match = re.search(pattern, page.text)
    return html.unescape(match[1]) if match else ""


class Visitor:
    def __init__(self, client: httpx.AsyncClient, seed: int) -> None:
        self.client, self.rng = client, random.Random(seed)

    async def visit(self) -> None:
        await asyncio.sleep(self.rng.uniform(0, ARRIVAL_SECONDS))
        for file in re.findall(r'"(/static/[\w.]+)"', (await self.send("/")).text):
            await self.send(file)
        while True:
            try:
                await getattr(self, self.rng.choices(list(PASTIMES), list(PASTIMES.values()))[0])()
            except Exception as error:  # it is reported, and the visitor turns to something else
                failures[f"{type(error).__name__}: {str(error)[:60]}"] += 1
            await self.think(CARD)

    async def think(self, seconds: float) -> None:
        await asyncio.sleep(seconds * self.rng.uniform(0.5, 1.5))

    async def send(self, address: str, form: dict[str, Any] | None = None, **query: Any) -> httpx.Response:
        method = "GET" if form is None else "POST"
        sent[method] += 1
        answer = await self.client.request(method, address, data=form, params=query or None)
        if refusal := found(r'class="notice bad" role="alert".*?>([^<]+)', answer.raise_for_status()):
            raise RuntimeError(refusal)
        return answer

    async def follow(self, page: httpx.Response, until: str | None = None) -> httpx.Response:
        """Poll the page's job until it ends, or until the page has this text."""
        while (job := found(r'data-job="([^"]+)"', page)) and not (until and until in page.text):
            while not (await self.send(job)).json()["changed"]:
                pass
            page = await self.send(str(page.url))
        return page

    def choice_on(self, page: httpx.Response, name: str) -> str:
        choices = re.findall(rf'name="{name}" value="(\w+)"(?! disabled)', page.text)
        if "data-pick" in page.text:
            return " ".join(self.rng.sample(choices, 3))
        return "pass" if "pass" in choices else self.rng.choice(choices)

    async def play(self) -> None:
        await self.send("/play")
        level = self.rng.choice(["beginner", "intermediate", "advanced"])
        page = await self.send("/play", {"level": level, "ending": DEALS, "seed": self.rng.getrandbits(30)})
        table = page.url.path
        while action := found(r'action="/play/[^"]*/(move|step|deal)"', page):
            form, pause = {"turn": found(r'name="turn" value="([^"]*)"', page)}, 0.0
            if action == "step":  # sent at once, and shown after the bots' pause
                pause = time.monotonic() + int(found(r'data-after="(\d+)"', page)) / 1000
            else:
                await self.think(BID if action == "deal" or "data-pick" in page.text else CARD)
            if action == "move":
                form["move"] = self.choice_on(page, "move")
                if self.rng.random() < HINT_SHARE:
                    with timed("A hint"):
                        await self.follow(await self.send(table, turn=form["turn"]))
                    await self.think(BID)
            with timed(MOVE):
                page = await self.send(f"{table}/{action}", form)
            await asyncio.sleep(pause - time.monotonic())
        if self.rng.random() < REVIEW_SHARE:
            with timed(f"The review of {DEALS} deals"):
                page = await self.follow(await self.send(table.replace("/play/", "/review/match/")))
            for step in range(2, 10):
                await self.think(CARD)
                await self.send(page.url.path, step=step)

    async def ask(self) -> None:
        hand = self.rng.sample(card_codes(PACK), DEALT)
        question = {"trump": self.rng.choice(["S", "H", "D", "C", "NT"]), "seat": self.rng.randint(1, 3)}
        for size in range(DEALT):
            await self.send("/advice", hand=" ".join(hand[:size]), **question)
            await self.think(TAP)
        with timed("Final advice on a hand"):
            with timed(ADVICE):
                page = await self.send("/advice", hand=" ".join(hand), **question)
                page = await self.follow(page, until='class="headline"')
                assert 'class="headline"' in page.text
            await self.follow(page)
        await self.think(READ)

    async def practise(self) -> None:
        question = {"seed": self.rng.getrandbits(30), "number": self.rng.randint(1, 3)}
        with timed("A practice problem"):
            page = await self.follow(await self.send("/practice/problem", **question))
        await self.think(BID)
        answer = {"answer": self.choice_on(page, "answer"), "attempt": self.rng.getrandbits(30)}
        await self.send("/practice/problem", question | answer)
        await self.think(READ)

    async def chart(self) -> None:
        with timed("A chart with its picture"):
            page = await self.follow(await self.send("/chart", seed=self.rng.getrandbits(30)))
            await self.send(found(r'class="picture" src="([^"]+)"', page))
        await self.think(READ)


async def be_greedy(client: httpx.AsyncClient, rng: random.Random) -> None:
    """Ask for the dearest things, five times a second, in one of a visitor's many tabs."""
    while True:
        hand = {"hand": " ".join(rng.sample(card_codes(PACK), DEALT)), "trump": "H"}
        questions = {
            "/statistics": {"deals": "1e8", "seed": rng.randrange(10)},
            "/chart": {"if1": "trumps", "seed": rng.getrandbits(30)},
            "/advice": hand,
            "/preview.png": hand,
        }
        address = rng.choice(list(questions))
        grabbed[(await client.get(address, params=questions[address])).status_code] += 1
        await asyncio.sleep(GREEDY_PAUSE)


async def run(
    address: str, server: psutil.Process, visitors: int, minutes: float, greedy: bool
) -> tuple[list[float], float]:
    """Return the server's memory in megabytes, second by second, and the cores that it used."""

    def client() -> httpx.AsyncClient:
        return httpx.AsyncClient(base_url=address, follow_redirects=True, timeout=600, trust_env=False)

    host = Visitor(client(), visitors)
    await host.follow(await host.send("/"))  # until the engine is ready
    tasks = [asyncio.create_task(Visitor(client(), seed).visit()) for seed in range(visitors)]
    tasks += [asyncio.create_task(be_greedy(host.client, host.rng)) for _ in range(GREEDY_TABS * greedy)]
    memory, end, before = [], time.monotonic() + 60 * minutes, sum(server.cpu_times()[:2])
    while time.monotonic() < end:
        await asyncio.sleep(1)
        memory.append(server.memory_info().rss / 1e6)
        for task in filter(asyncio.Task.done, tasks):
            task.result()  # a visitor ends only by a fault
    return memory, (sum(server.cpu_times()[:2]) - before) / (60 * minutes)


@click.command(help=__doc__)
@click.option("--visitors", default=50, show_default=True)
@click.option("--minutes", default=60.0, show_default=True)
@click.option("--greedy", is_flag=True, help="Add a visitor who asks for all the work that can be had.")
def main(visitors: int, minutes: float, greedy: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = ["-m", "analyzer", "web", "--public", "--port", "0", "--no-browser", "--data", folder]
        with psutil.Popen([sys.executable, *command], stdout=subprocess.PIPE, text=True) as server:
            try:
                memory, cores = asyncio.run(
                    run(server.stdout.readline().strip(), server, visitors, minutes, greedy)
                )
            finally:
                server.terminate()
    rows = []
    for kind in dict.fromkeys([*TARGETS, *sorted(waits)]):
        seconds, target = np.array(waits[kind]), TARGETS.get(kind)
        quantiles = (f"{each:.2f}" for each in np.quantile(seconds, [0.5, 0.95, 1]))
        within = f"{np.mean(seconds <= target):.1%} in {target} s" if target else ""
        rows.append([kind, f"{len(seconds):,}", *quantiles, within])
    headings = ["Seconds for", "Count", "Median", "19 in 20", "Longest", "Within the target"]
    print(markdown_table(headings, rows), end="\n\n")
    periods = np.array_split(memory, PERIODS)
    headings = ["Up to minute", *(f"{minutes * (number + 1) / PERIODS:.3g}" for number in range(PERIODS))]
    rows = [
        [name, *(f"{summary(period):.0f}" for period in periods)]
        for name, summary in (("Median memory, MB", np.median), ("Peak memory, MB", np.max))
    ]
    print(markdown_table(headings, rows), end="\n\n")
    if minutes >= 2 * WARM_UP_MINUTES:
        warm = memory[round(len(memory) * WARM_UP_MINUTES / minutes) :]
        slope = np.polyfit(np.linspace(0, minutes - WARM_UP_MINUTES, len(warm)), warm, 1)[0]
        print(f"After minute {WARM_UP_MINUTES}, the trend of memory was {10 * slope:+.1f} MB in ten minutes.")
    print(
        f"{visitors} visitors sent {sent.total():,} requests, of which {failures.total()} failed or were "
        f"refused. The server used {cores:.2f} cores on average."
    )
    for cause, count in failures.items():
        print(f"- {count} of {cause}")
    if greedy:
        print(f"The greedy visitor sent {grabbed.total():,}, and {grabbed[429]:,} were refused.")


if __name__ == "__main__":
    main()
