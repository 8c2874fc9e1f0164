"""Rules as users give them: by name, in a TOML file, as a file's keys, on one line, or stored in JSON."""

import os
import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

from analyzer.common.arguments import OUT_OF_RANGE, checked_count
from analyzer.common.console import collecting_notes
from analyzer.common.errors import BadInput, error_location
from analyzer.common.files.field_names import bare_name
from analyzer.common.files.reading import name_of, place_of, read_text
from analyzer.common.files.writing import PathLike
from analyzer.common.language import Phrase, _
from analyzer.common.terms import comma_separated
from analyzer.common.user_text import LONGEST_QUOTE, near_miss, normalized, normalized_word, quoted
from analyzer.game.cards import NO_TRUMP, SUITS
from analyzer.game.names import trump_code
from analyzer.game.notation.parsing import parse_trump, parse_yes_or_no
from analyzer.game.rules import CLASSIC, DEFAULT_LENGTH, MOST_LENGTH, MOST_TARGET, REVISED, Rules
from analyzer.game.scoring import CLASSIC_SCORING, MOST_STAKE, Scoring
from analyzer.game.seats import SEATS

RulesLike: TypeAlias = PathLike | Mapping[str, Any] | Rules | None

LONGEST_FILE = 10_000  # characters
# The words that are read as each key and each base, besides its name.
KEYS = {
    "base": (),
    "first_trump": ("最初の切り札",),
    "premiums": ("プレミアムビッド", "プレミアム"),
    "trick": ("トリック",),
    "exact": ("ビッド成功",),
    "declare": ("デクレア",),
    "reveal": ("リビール",),
    "length": ("ラウンド数",),
    "to": ("目標点",),
}
BASE_WORDS = {CLASSIC: ("クラシック", "従来", "標準"), REVISED: ("改訂", "改訂版")}
_KEYS = {bare_name(word): key for key, words in KEYS.items() for word in (key, *words)}
_BASES = {word: base for base, words in BASE_WORDS.items() for word in (base, *words)}
PADDING = ("rules", "house", "scoring", "bid", "point", "points", "ルール", "独自の配点", "点")
_NO_PREMIUMS = re.compile(r"no[ -]premiums|(?:プレミアム(?:ビッド)?|デクレア・リビール)なし", re.IGNORECASE)
_SETTING = re.compile(r"(\w[\w -]*?)\s*=\s*([^#]*?)\s*(?:#.*)?")

NO_SUCH_RULES = Phrase("the rules are classic, revised or a rules file, and there is no file {name}.{hint}")
NO_SUCH_KEY = Phrase("the rules have no key {key}.{hint} The keys are: {known}")
NOT_THREE = Phrase(
    "`exact` is three numbers, for when one, two or three players make their bids, as in [30, 20, 10], "
    "not {value}"
)
TWO_ENDINGS = Phrase("a match lasts a number of deals ({length}) or goes to a target ({to}): give only one")
NO_FIRST_TRUMP = Phrase("{setting} needs {revised}: under classic rules a card is turned up for every deal")
NEVER_ENDS = Phrase("a game to a target needs points for a trick or for an exact bid")
NOT_TOML = Phrase("cannot read {text}. Write each key once, on a line of its own, as in `declare = 20`")


def checked_rules(
    rules: RulesLike = None,
    premiums: bool = True,
    *,
    length: int | None = None,
    target: int | None = None,
    first_trump: int | None = None,
) -> Rules:
    """Return the rules of a name, a file, a file's keys or a line, with any of the flags that override them.

    Raises `BadInput`, naming the key or the flag, if they cannot be played.
    """
    agreed = rules if isinstance(rules, Rules) else _read(rules)
    if length is not None or target is not None:
        agreed = _with_ending(agreed, length, target, "--length", "--to")
    if first_trump is not None:
        if agreed.base == CLASSIC:
            raise BadInput(NO_FIRST_TRUMP(setting="--first-trump", revised="--rules revised"))
        agreed = replace(agreed, first_trump=first_trump)
    return agreed if premiums else replace(agreed, premiums=False)


def rules_from_keys(given: Mapping[str, Any]) -> Rules:
    """Read the keys of a rules file. Any may be left out."""
    values: dict[str, Any] = {}
    for name, value in given.items():
        key = _key_named(name)
        if key in values:
            raise BadInput(_("{key} is given twice", key=quoted(key)))
        values[key] = value
    base = _base(values.get("base", CLASSIC))
    with error_location("`first_trump`"):
        first_trump = parse_trump(str(values.get("first_trump", trump_code(NO_TRUMP))))
    with error_location("`premiums`"):
        premiums = parse_yes_or_no(str(values.get("premiums", True)))
    scoring = checked_scoring({key: values[key] for key in Scoring._fields if key in values})
    if base == CLASSIC and first_trump != NO_TRUMP:
        raise BadInput(NO_FIRST_TRUMP(setting="`first_trump`", revised='`base = "revised"`'))
    rules = Rules(base, premiums, scoring, first_trump)
    return _with_ending(rules, values.get("length"), values.get("to"), "`length`", "`to`")


def rules_from_line(text: str) -> Rules:
    """Read rules on one line, such as `revised, declare 20, exact 10/10/10`. It never names a file."""
    keys: dict[str, Any] = {}
    words = _words_of(text)
    while words:
        name, *words = words
        if _base_named(name):
            name, words = "base", [name, *words]
        key = _key_named(name)
        size = SEATS if key == "exact" else 1
        if key in keys:
            raise BadInput(_("{key} is given twice", key=quoted(key)))
        keys[key], words = words[:size] if key == "exact" else "".join(words[:size]), words[size:]
    return rules_from_keys(keys)


def rules_from_json(fields: Mapping[str, Any]) -> Rules:
    """Read what `rules_fields` or `match_fields` wrote. Whatever an earlier release left out is classic."""
    keys = {name: fields.get(name) for name in ("premiums", "first_trump", "length", "to")}
    keys |= {"base": fields["rules"], **(fields.get("scoring") or {})}
    rules = rules_from_keys({name: value for name, value in keys.items() if value is not None})
    mix = fields.get("trumps")
    if mix:
        return replace(rules, trump_mix=tuple(float(mix[trump_code(suit)]) for suit in range(SUITS)))
    return rules


def _words_of(line: str) -> list[str]:
    """The words with which results name the rules are read too, so that they can be copied."""
    line = _NO_PREMIUMS.sub(" premiums no ", normalized(line).rstrip(".。"))
    line = re.sub(r"(?<![0-9])1(?=トリック)", "", line)
    words = re.findall(r"\d+(?:,\d{3})+|-?\d[\d.]*|[^\s\d,、;:=/・\[\]()]+", line)
    return [word for word in words if normalized_word(word) not in PADDING]


def _is_line(text: str) -> bool:
    """Tell a line of rules from the name of a missing file, such as `declare20.toml`."""
    first = "".join(_words_of(text)[:1])
    begins_as_one = _base_named(first) or bare_name(first) in _KEYS or re.search(r"[ =][0-9]", text)
    return bool(begins_as_one) and not re.search(r"\.[A-Za-z]+$", text)


def _base(name: object) -> str:
    if base := _base_named(str(name)):
        return base
    raise BadInput(_("`base` is classic or revised, not {value}", value=quoted(name)))


def checked_scoring(given: object) -> Scoring:
    """Read the keys that give points. Those left out are classic."""
    if not isinstance(given, Mapping):
        raise BadInput(_("{value} is not a JSON object in braces", value=quoted(given)))
    for name in given.keys() - set(Scoring._fields):
        raise _unknown(name, Scoring._fields)
    trick, exact, declare, reveal = (CLASSIC_SCORING._asdict() | dict(given)).values()
    if not isinstance(exact, list | tuple) or len(exact) != SEATS:
        raise BadInput(NOT_THREE(value=quoted(exact)))
    alone, two, three = (_points(each, "exact") for each in exact)
    return Scoring(
        _points(trick, "trick"), (alone, two, three), _points(declare, "declare"), _points(reveal, "reveal")
    )


def is_rules_file(text: str) -> bool:
    """Return whether the text is meant as a rules file, even if it has slips."""
    lines = [line for line in map(normalized, text.splitlines()) if line and not line.startswith("#")]
    return 2 * sum("=" in line and bare_name(line.partition("=")[0]) in _KEYS for line in lines) > len(lines)


def _read(rules: PathLike | Mapping[str, Any] | None) -> Rules:
    if rules is None or isinstance(rules, Mapping):
        return rules_from_keys(rules or {})
    if isinstance(rules, str) and _base_named(rules):
        return Rules(_base(rules))
    if not os.path.exists(rules):  # noqa: PTH110 - pathlib's raises on a name that is too long
        if isinstance(rules, str) and _is_line(rules):
            return rules_from_line(rules)
        hint = near_miss(normalized_word(str(rules))[:LONGEST_QUOTE], BASE_WORDS)
        if os.path.exists(saved := f"{rules}.txt"):  # noqa: PTH110 - Notepad adds this, and Windows hides it
            hint = _(" Did you mean {name}?", name=quoted(Path(saved).name))
        raise BadInput(NO_SUCH_RULES(name=quoted(rules), hint=hint))
    keys = _keys_in(Path(rules))
    with error_location(name_of(rules)):
        return rules_from_keys(keys)


def _keys_in(path: Path) -> dict[str, Any]:
    with collecting_notes():  # the encoding matters only to comments
        text = read_text(path)
    if len(text) > LONGEST_FILE:
        raise BadInput(_("{name} is too long for a rules file", name=name_of(path)))
    lines = [re.sub("[“”‘’]", '"', normalized(line)) for line in text.split("\n")]
    try:
        return tomllib.loads("\n".join(map(_as_toml, lines)) + "\n")
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        number = int(place[1]) if place else len(text.rstrip().split("\n"))
        raise BadInput(f"{place_of(path, number)}: {NOT_TOML(text=quoted(lines[number - 1]))}") from None


def _as_toml(line: str) -> str:
    """Add the quotes and brackets that people leave out, as in `base = revised` and `exact = 10, 10, 10`."""
    if not (setting := _SETTING.fullmatch(line)):
        return line
    key, value = setting[1], re.sub(r"(?<=\d) ?(?:点|points?)", "", setting[2]).replace("、", ",")
    if _KEYS.get(bare_name(key)) == "exact" and re.fullmatch(r"[0-9]+(?: ?[,/] ?[0-9]+)+", value):
        value = f"[{value.replace('/', ',')}]"
    return f'"{key}" = {value}' if value.startswith(("[", '"', "'")) else f'"{key}" = "{value}"'


def _with_ending(rules: Rules, length: object, target: object, length_name: str, to_name: str) -> Rules:
    if target is None:
        deals = _count(DEFAULT_LENGTH if length is None else length, length_name, 1, MOST_LENGTH)
        return replace(rules, length=deals, target=None)
    if length is not None:
        raise BadInput(TWO_ENDINGS(length=length_name, to=to_name))
    if not (rules.scoring.trick or any(rules.scoring.exact)):
        raise BadInput(NEVER_ENDS())
    return replace(rules, length=None, target=_count(target, to_name, 1, MOST_TARGET))


def _points(value: object, key: str) -> int:
    return _count(value, f"`{key}`", 0, MOST_STAKE)


def _count(value: object, name: str, least: int, most: int) -> int:
    try:
        return checked_count(value, name, least=least, most=most)
    except BadInput:  # whatever is wrong with it, the key is named
        raise BadInput(OUT_OF_RANGE(name=name, least=least, most=most, value=quoted(value))) from None


def _base_named(name: str) -> str | None:
    return _BASES.get(normalized_word(name).removesuffix("ルール"))


def _key_named(name: object) -> str:
    if key := _KEYS.get(bare_name(str(name))):
        return key
    raise _unknown(name, tuple(KEYS))


def _unknown(name: object, known: tuple[str, ...]) -> BadInput:
    hint = near_miss(str(name)[:LONGEST_QUOTE], known)
    return BadInput(NO_SUCH_KEY(key=quoted(name), hint=hint, known=comma_separated(known)))
