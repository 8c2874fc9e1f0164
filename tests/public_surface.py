"""Lists everything that a program may rely on, by asking the installed package and running its commands.

At a release, `python -m tests.public_surface` stores the names that the user docs show.
"""

import csv
import inspect
import io
import json
import re
import tempfile
from contextlib import chdir
from functools import partial
from pathlib import Path

import click
from click.testing import CliRunner

import analyzer
from analyzer.cli import main as program

SAMPLES = Path(__file__).resolve().with_name("samples")
RELEASED = Path(__file__).resolve().with_name("released_names.json")
RECORDS = str(SAMPLES / "records-format-1.jsonl")
HAND = "AQ9.J86.AQ976.A"
ADVISE = ["advise", "--samples", "100", "--jobs", "1"]
TOLD = [*ADVISE, HAND, "--trump", "H", "--seat", "2", "--bid-cards", "SQ S9 DA"]
SEEDED = ["--seed", "1", "--jobs", "1"]
CHART = ["chart", "kept: a void", "--by", "bid", "--deals", "500", *SEEDED]
QUESTIONS = {
    "simulate": ["simulate", "--deals", "500", *SEEDED],
    "advise a bid": [*ADVISE, HAND, "--trump", "H", "--seat", "1", "--lay", "SQ S9 DA declare"],
    "advise a call": [*TOLD, "--calls", "pass"],
    "advise a card": [*TOLD, "--declared", "1", "--shown", "C6 D8 DT", "--played", "DK"],
    "advise a sheet": [*ADVISE, "--file", "hands.csv"],
    "review": ["review", RECORDS, "--deal", "1", "--seat", "1", "--samples", "100", "--jobs", "1"],
    "chart a rate": [*CHART, "--by", "trump"],
    "chart a mean": [*CHART, "--measure", "margin"],
    "chart a gain": [*CHART, "--measure", "declare-gain-all"],
    "match": ["match", "--matches", "200", "--bot", "heuristic", *SEEDED],
    "match to a target": [
        "match",
        "--matches",
        "200",
        "--to",
        "100",
        "--bot",
        "heuristic,random,random",
        *SEEDED,
    ],
    "duel": ["duel", "heuristic", "random", "--deals", "200", *SEEDED],
    "replay": ["replay", "deals.jsonl"],
    "solve": ["solve", "deals.jsonl"],
}


def run(*words, typed=None):
    result = CliRunner().invoke(program.main, [*words, "--lang", "en"], input=typed, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def write_inputs():
    Path("hands.csv").write_text(f"hand,trump,seat,note\n{HAND},H,1,mine\n", encoding="utf-8")
    run("--deals", "3", "--bot", "heuristic", "--record", "deals.jsonl", *SEEDED)


def json_fields(value, prefix=""):
    """Each field by its path, such as `rows[].made`."""
    if isinstance(value, list):
        return {path for item in value for path in json_fields(item, f"{prefix}[]")}
    if not isinstance(value, dict):
        return set()
    paths = {name: f"{prefix}.{name}".lstrip(".") for name in value}
    return set(paths.values()).union(*(json_fields(value[name], path) for name, path in paths.items()))


def fields_of_lines(text):
    return set().union(*(json_fields(json.loads(line)) for line in text.splitlines()))


def columns(text):
    return set(next(csv.reader(io.StringIO(text.lstrip("\ufeff")))))


def printed(words):
    write_inputs()
    return {f"json {name}" for name in fields_of_lines(run(*words, "--format", "json"))} | {
        f"csv {name}" for name in columns(run(*words, "--format", "csv"))
    }


def flags():
    found = set()
    for name in program.COMMANDS:
        command = program.load_command(name)
        for parameter in command.get_params(click.Context(command)):
            for flag in parameter.opts if isinstance(parameter, click.Option) else ():
                found.add(f"{name} {flag}" + " VALUE" * (not parameter.is_flag))
                words = getattr(parameter.type, "choices", parameter.type.name.split("|")[:-1])
                found |= {f"{name} {flag} {word}" for word in words}
    return found


def files():
    run("--deals", "500", "--out", "run", "--record", "deals.jsonl", "--export-hands", "hands.csv", *SEEDED)
    run("match", "--matches", "1", "--record", "match.jsonl", *SEEDED)
    found = {path.as_posix() for path in Path("run").glob("*.png")}
    for path in Path().rglob("*.csv"):
        found |= {f"{path.as_posix()} {name}" for name in columns(path.read_text(encoding="utf-8"))}
    for path in Path().glob("*.jsonl"):
        found |= {f"{path} {name}" for name in fields_of_lines(path.read_text(encoding="utf-8"))}
    return found


def engine_answers():
    view = {"trump": "H", "seat": 1, "hands": [HAND, None, None]}
    laid = view | {"bid_cards": ["SQ S9 DA", None, None]}
    views = [view, laid, laid | {"calls": ["pass"] * 3}, {}]
    return fields_of_lines(run("engine", typed="".join(json.dumps(each) + "\n" for each in views)))


def functions():
    found = {f"{name} {type(getattr(analyzer, name)).__name__}" for name in analyzer.__all__}
    for name in analyzer.__all__:
        if inspect.isfunction(function := getattr(analyzer, name)):
            for place, parameter in enumerate(inspect.signature(function).parameters.values()):
                found.add(f"{name}({parameter.name}=)")
                if parameter.kind != parameter.KEYWORD_ONLY:
                    found.add(f"{name}({parameter.name}) in place {place}")
                if parameter.default is not parameter.empty:
                    found.add(f"{name}({parameter.name}) is optional")
    return found


def results():
    views = []
    advice = analyzer.advise(HAND, trump="H", seat=1, samples=100, jobs=1)
    objects = [
        analyzer.simulate(10, seed=1),
        advice,
        advice.options[0],
        analyzer.duel(lambda view: views.append(view), "random", deals=3, seed=1),
        analyzer.chart("kept: a void", by="bid", deals=500, seed=1),
    ]
    found = {f"view {name}" for name in json_fields(views) if "." not in name}
    for each in objects:
        kind = type(each).__name__
        found |= {f"{kind}.{name}" for name in dir(each) if not name.startswith("_")}
        if hasattr(each, "frame"):
            found |= {f"{kind}.frame() {name}" for name in each.frame().columns}
    return found


PARTS = {
    "flags": flags,
    "functions": functions,
    "results": results,
    "files": files,
    "engine": engine_answers,
    **{name: partial(printed, words) for name, words in QUESTIONS.items()},
}


def listed(part):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        return sorted(PARTS[part]())


def documented(names, docs):
    """Keep the names whose last word stands in the docs as code."""
    code = re.findall(r"```.*?```|`[^`]+`", docs, re.DOTALL)
    words = set(re.findall(r"[\w-]+", " ".join(code)))
    return [name for name in names if re.findall(r"[\w-]+", re.sub(r" VALUE|\).*", "", name))[-1] in words]


if __name__ == "__main__":
    manual = "".join(page.read_text(encoding="utf-8") for page in SAMPLES.parents[1].glob("docs/*.md"))
    surface = {part: documented(listed(part), manual) for part in PARTS}
    lines = ",\n".join(f"{json.dumps(part)}: {json.dumps(names)}" for part, names in surface.items())
    RELEASED.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
