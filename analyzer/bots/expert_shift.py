"""What becomes of `learned`'s bids when experts play all three seats.

`scripts/expert_table.py` measures this once for a set of weights, and stores it in a JSON file beside them.
Tables, reports and advice all read that file, so they agree and need no search at run time.
"""

import json
import math
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from analyzer.bots.names import parse_bot_name
from analyzer.bots.registry import DEFAULT_BOT, weights_path
from analyzer.common.errors import BadInput
from analyzer.common.files.json_reading import parse_json
from analyzer.common.files.reading import read_text
from analyzer.common.files.writing import write_text
from analyzer.common.language import Phrase
from analyzer.common.statistics import Estimate, Figures, mean_from_sums
from analyzer.common.user_text import printable
from analyzer.engine.policies.weights import SHIPPED
from analyzer.game.auction import DECLARE, PASS, REVEAL
from analyzer.game.names import PREMIUM_CODES, TRUMP_CODES
from analyzer.game.rules import CLASSIC_RULES, Rules

FORMAT = 2
SUFFIX = ".experts.json"

DAMAGED = Phrase(
    "{path} is damaged, or does not hold figures for the expert table. "
    "Delete it, or measure them again with scripts/expert_table.py"
)
NEWER = Phrase(
    "{path} was written by a newer release (format {found}; this one reads format {known}). "
    "Upgrade ninety-nine-sim"
)


@dataclass(frozen=True)
class CallShift:
    """The hands that held one kind of premium, each played at `learned`'s table and at the experts'."""

    hands: int
    made: int  # at `learned`'s table
    expert_made: int
    made_change_se: float
    margin: float  # the holder's mean, at `learned`'s table
    expert_margin: float
    margin_change_se: float
    # Both are fitted so that, over the measured hands, they add up to the measured changes.
    log_odds_shift: float  # added to the log-odds of a hand's chance of making
    margin_slope: float  # a hand's change in margin is this times chance × (1 − chance)

    @property
    def made_change(self) -> Estimate:
        """The experts' rate less `learned`'s, as a fraction, paired by deal."""
        return Estimate((self.expert_made - self.made) / self.hands, self.made_change_se)

    @property
    def margin_change(self) -> Estimate:
        """The holder's margin among experts less that at `learned`'s table, paired by deal."""
        return Estimate(self.expert_margin - self.margin, self.margin_change_se)


@dataclass(frozen=True)
class ExpertRate:
    """How often one kind of bid is made at each table. The experts play only some of the hands."""

    hands: int  # at `learned`'s table
    made: int
    expert_hands: int
    expert_rate: float  # corrected for how lucky those hands were at `learned`'s table
    expert_rate_se: float

    @property
    def usual(self) -> Estimate:
        return mean_from_sums(self.hands, self.made, self.made)

    @property
    def among_experts(self) -> Estimate:
        return Estimate(self.expert_rate, self.expert_rate_se)


Counts = TypeVar("Counts", CallShift, ExpertRate)


def rate_name(premium: int, trump: int | None = None) -> str:
    """Name a kind of bid, such as "none" for an ordinary bid, "declare" or "declare-NT"."""
    return PREMIUM_CODES[premium] + ("" if trump is None else f"-{TRUMP_CODES[trump]}")


@dataclass(frozen=True)
class ExpertShift:
    weights: str  # the hash of the weights that were measured
    expert: str  # the bot in every seat of the expert table
    seed: int
    declare: CallShift
    reveal: CallShift
    rates: dict[str, ExpertRate]  # by `rate_name`; declares and reveals are always there

    def of_call(self, call: int) -> CallShift:
        """The figures for `DECLARE` or `REVEAL`."""
        return {DECLARE: self.declare, REVEAL: self.reveal}[call]

    def chance_among_experts(self, call: int, chance: Figures) -> Figures:
        """Move a chance of making at `learned`'s table to the experts'. A pass is left as it is."""
        return chance if call == PASS else shifted_chance(chance, self.of_call(call).log_odds_shift)

    def margin_change_among_experts(self, call: int, chance: Figures) -> Figures:
        """What to add to the margin of a bid that holds this premium and has this chance of making.

        It is zero for a pass, and for a bid that is certain or hopeless.
        """
        return (0.0 if call == PASS else self.of_call(call).margin_slope) * chance * (1 - chance)


def shifted_chance(chance: Figures, log_odds_shift: float) -> Figures:
    """Add to the log-odds of a chance, in a form that also holds for chances of 0 and 1."""
    scaled = chance * np.exp(log_odds_shift)
    return scaled / (scaled + 1 - chance)


def find_expert_shift(
    weights: str | None, bot: str = DEFAULT_BOT, rules: Rules = CLASSIC_RULES
) -> ExpertShift | None:
    """The stored figures for the weights with this hash, or None if those weights were never measured.

    `bot` is the name of the bot that a result is about, such as `learned:weights=mine.npz`. Only plain
    `learned` has figures, and only under classic rules. They are looked for beside its weights file. Raises
    `BadInput` if the file there is damaged or of a newer format.
    """
    try:
        name = parse_bot_name(bot)
    except BadInput:  # the name of a user's function
        return None
    if name.kind != "learned" or name.settings.keys() - {"weights"} or not rules.is_classic:
        return None
    path = shift_path(weights_path(name.settings["weights"]) if name.settings else SHIPPED)
    shift = read_expert_shift(path) if path.is_file() else None
    return shift if shift and shift.weights == weights else None


def shift_path(weights_file: Path) -> Path:
    """Where the figures for a weights file are kept: `mine.experts.json` for `mine.npz`."""
    return weights_file.with_name(weights_file.stem + SUFFIX)


def write_expert_shift(path: Path, shift: ExpertShift) -> None:
    write_text(path, json.dumps(shift_to_json(shift), indent=2, allow_nan=False) + "\n")


def read_expert_shift(path: Path) -> ExpertShift:
    """Raises `BadInput` if the file is unreadable, damaged or of a newer format."""
    text, name = read_text(path), printable(str(path))
    try:
        stored = parse_json(text)
        found = _typed(stored["format"], int)
        if found <= FORMAT:
            return shift_from_json(stored)
    except (BadInput, AttributeError, LookupError, TypeError, ValueError, OverflowError):
        raise BadInput(DAMAGED(path=name)) from None
    raise BadInput(NEWER(path=name, found=found, known=FORMAT))


def shift_to_json(shift: ExpertShift) -> dict[str, Any]:
    return {"format": FORMAT, **asdict(shift)}


def shift_from_json(stored: dict[str, Any]) -> ExpertShift:
    """Format 1 has no `rates`, and its counts stand in for them."""
    calls = {name: _counts(CallShift, stored[name]) for name in map(rate_name, (DECLARE, REVEAL))}
    rates = {name: _counted_rate(shift) for name, shift in calls.items()}
    rates |= {name: _counts(ExpertRate, each) for name, each in stored.get("rates", {}).items()}
    weights, expert = _typed(stored["weights"], str), _typed(stored["expert"], str)
    return ExpertShift(weights, expert, _typed(stored["seed"], int), **calls, rates=rates)


def _counted_rate(shift: CallShift) -> ExpertRate:
    rate, se = np.nan_to_num(mean_from_sums(shift.hands, shift.expert_made, shift.expert_made)).tolist()
    return ExpertRate(shift.hands, shift.made, shift.hands, rate, se)


def _counts(kind: type[Counts], stored: dict[str, Any]) -> Counts:
    counts = kind(**{field.name: _typed(stored[field.name], field.type) for field in fields(kind)})
    made = counts.expert_rate * counts.hands if isinstance(counts, ExpertRate) else counts.expert_made
    if counts.hands < 1 or not all(0 <= each <= counts.hands for each in (counts.made, made)):
        raise ValueError(counts)
    return counts


def _typed(value: Any, kind: Any) -> Any:
    """Return the value if it is of this type. Any finite number counts as a float."""
    if type(value) not in ((int, float) if kind is float else (kind,)):
        raise TypeError(value)
    if kind is float and not math.isfinite(value):
        raise ValueError(value)
    return value
