import json
import shutil
import signal
import subprocess
import sys
import textwrap
import time

import psutil
import pytest

from analyzer import BadInput, Failure, duel
from analyzer.bots.outside import processes, programs
from analyzer.bots.outside.processes import command_arguments
from tests.tabletop import first_legal

# A whole bot that owes nothing to the package: its first legal choice.
PRELUDE = """
import json, os, subprocess, sys, time

def choice(view):
    seat = view["seat"] - 1
    hand, laid, play = view["hands"][seat], view["bid_cards"][seat], view["play"]
    if laid is None:
        return {"bid_cards": hand[:3]}
    if len(view["calls"]) < 3:
        return {"call": "pass"}
    held = [card for card in hand if card not in laid + play]
    led = play[-(len(play) % 3)][0] if len(play) % 3 else None
    return {"card": ([card for card in held if card[0] == led] or held)[0]}

def serve(answer=choice, end="\\n"):
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), end=end, flush=True)

def note(pid):
    with open(os.path.join(os.path.dirname(__file__), "pids"), "a") as file:
        print(pid, file=file)

def spawn(**settings):
    note(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)"], **settings).pid)

note(os.getpid())
"""


@pytest.fixture
def program(tmp_path):
    """Makes a bot's name from its code, and afterwards finds none of its processes alive."""

    def make(code):
        path = tmp_path / "my bot.py"
        path.write_text(PRELUDE + textwrap.dedent(code), encoding="utf-8")
        return f'cmd:"{sys.executable}" "{path}"'

    yield make
    assert noted(tmp_path)
    assert eventually(lambda: not any(map(is_alive, noted(tmp_path))))


@pytest.fixture
def patience(monkeypatch):
    """However busy the computer, a program that means to leave is waited for."""
    monkeypatch.setattr(processes, "PARTING_SECONDS", 60)


@pytest.fixture
def waits(monkeypatch, tmp_path):
    """The seconds allowed for each answer. The clock starts only once the program is running."""
    next_line, allowed = processes.Process.next_line, []

    def once_running(process, seconds):
        allowed.append(seconds)
        assert eventually(lambda: noted(tmp_path))
        return next_line(process, seconds)

    monkeypatch.setattr(processes.Process, "next_line", once_running)
    return allowed


def noted(folder):
    path = folder / "pids"
    return [int(pid) for pid in path.read_text(encoding="ascii").split()] if path.exists() else []


def is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def eventually(holds, tries=600):
    return any(holds() or time.sleep(0.1) for _ in range(tries))


def fight(bot, deals=4, **settings):
    result = duel(bot, "random", deals=deals, seed=1, **{"jobs": 1} | settings)
    return result.margin, result.margin_se, result.made


@pytest.mark.slow
def test_a_program_plays_as_the_same_rule_in_python_with_one_process_a_job(program, tmp_path):
    assert fight(program("serve()"), 200, jobs=2) == fight(first_legal, 200)
    assert len(noted(tmp_path)) <= 2


@pytest.mark.slow
@pytest.mark.parametrize(
    "code",
    [
        "sys.stdout.buffer.write(b'\\xef\\xbb\\xbf'); serve(end='\\r\\n\\r\\n')",
        "serve(lambda view: (sys.stderr.write('x' * 200_000), choice(view))[1])",
        "serve(lambda view: choice(view) | {'comment': 'fine', 'error': None})",
        "spawn(); spawn(start_new_session=True); serve()",
        "serve(); time.sleep(100)",
    ],
    ids=["windows text", "floods stderr", "extra fields", "grandchildren", "will not leave"],
)
def test_untidy_programs_still_play(program, code):
    assert fight(program(code)) == fight(first_legal)


def test_starting_may_take_longer_than_an_answer(program, waits):
    assert fight(program("serve()"), timeout=30) == fight(first_legal)
    assert (waits[0], set(waits[1:])) == (70, {30})


def test_a_program_may_tidy_up_when_its_input_ends(program, patience, tmp_path):
    fight(program("serve(); note(os.getpid())"))
    assert len(noted(tmp_path)) == 2


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("raise RuntimeError('out of ideas')", "(?s)ended with status 1.*RuntimeError: out of ideas"),
        ("spawn(); sys.exit(3)", "ended with status 3"),
        ("print('Welcome!\\x1b[2J'); serve()", r"printed `Welcome!\\x1b\[2J`, which is not a JSON object"),
        ("os.write(1, b'\\xff\\xfe'); sys.exit()", "not a JSON object"),
        ("while True: os.write(1, b'[' * 9999)", "not a JSON object"),
        ("while True: print('{}')", 'the choice due is "bid_cards"'),
        ("serve(lambda view: {'error': 'no idea'})", "answered with an error: no idea"),
        ("serve(lambda view: {'bid_cards': view['hands'][0][:4]})", "a bid is 3 cards"),
        ("serve(lambda view: {'bid_cards': [1, 2, 3]})", "not text"),
        ("serve(lambda view: choice(view) | {'call': 'double'})", "`double` is not a call"),
        ("serve(lambda view: choice(view) | {'card': view['hands'][0][0]})", "is illegal here"),
    ],
)
def test_a_fault_names_the_program_and_its_view(program, patience, code, cause):
    assert_fails(program(code), cause)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "to_start", "cause"),
    [
        ("spawn(); time.sleep(100)", 1, "gave no answer in 2 seconds"),
        (
            "serve(lambda view: time.sleep(100) if view['play'] else choice(view))",
            60,
            "no answer in 1 seconds",
        ),
        ("while True: print(flush=True)", 0, "gave no answer"),
        ("os.close(1); time.sleep(100)", 60, "closed its standard output"),
    ],
)
def test_so_does_silence(program, waits, monkeypatch, code, to_start, cause):
    monkeypatch.setattr(programs, "START_SECONDS", to_start)
    assert_fails(program(code), cause, timeout=1)


def assert_fails(bot, cause, **settings):
    with pytest.raises(Failure, match=cause) as failure:
        fight(bot, **settings)
    headline, view = str(failure.value).splitlines()[:2]
    assert "my bot.py" in headline
    assert json.loads(view.partition(": ")[2])["seat"] == 1


def test_a_second_answer_to_one_view_is_a_fault(program):
    bot = program("os.write(1, 2 * (json.dumps(choice(json.loads(input()))) + '\\n').encode()); input()")
    with pytest.raises(Failure, match="just one line"):
        fight(bot, deals=1)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_ends_every_process(program, tmp_path, jobs):
    bot = program("spawn(); time.sleep(100)")
    with subprocess.Popen(
        [sys.executable, "-m", "analyzer", "duel", bot, "random", "--jobs", str(jobs)],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        started = eventually(lambda: len(noted(tmp_path)) == 2 * jobs)
        command.send_signal(signal.SIGINT)
        assert started and b"Traceback" not in command.communicate(timeout=30)[1]
    assert command.returncode == 130


def test_no_shell_reads_the_command_line(program, tmp_path):
    bot = program("assert sys.argv[1:] == ['$HOME', '*', ';', '>', 'x']; serve()")
    assert fight(f"{bot} $HOME * ; > x") == fight(first_legal)


def test_command_lines_follow_their_own_system():
    line = r'"C:\Program Files\bot.exe" C:\x\w.npz it' + "'s"
    assert command_arguments(line, windows=True) == line
    assert command_arguments(r"'my bot' a\ b", windows=False) == ["my bot", "a b"]
    with pytest.raises(ValueError, match="quotation"):
        command_arguments("bot 'open", windows=False)


def test_a_missing_program_is_named():
    with pytest.raises(BadInput, match="cannot start cmd:no-such-bot"):
        fight("cmd:no-such-bot")


def test_on_windows_the_program_is_the_one_on_the_path(monkeypatch):
    found = {"python": r"C:\My Env\python.EXE", "my bot": r"C:\bots\my bot.CMD"}
    monkeypatch.setattr(shutil, "which", found.get)
    assert command_arguments(r"python bots\a.py", windows=True) == r'"C:\My Env\python.EXE" bots\a.py'
    assert command_arguments('"my bot" "a b"', windows=True) == r'"C:\bots\my bot.CMD" "a b"'
    assert command_arguments("absent a", windows=True) == "absent a"
