"""A simulation's result, `Run`, and the checked plan that it is played to."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analyzer.bots.lineup import Lineup
from analyzer.bots.trump_mix import with_trump_mix
from analyzer.common.arguments import checked_seed
from analyzer.common.errors import BadInput
from analyzer.common.files.writing import PathLike
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import quoted
from analyzer.common.version import VERSION
from analyzer.game.names import PREMIUM_CODES, trump_code
from analyzer.game.notation.parsing import parse_trump
from analyzer.game.rules import CLASSIC_RULES, Rules
from analyzer.game.rules_writing import rules_column, rules_fields
from analyzer.study.simulation.plan import Plan
from analyzer.study.simulation.playing import CODE
from analyzer.study.simulation.pooling import ROW_FIELDS, rows_of
from analyzer.study.simulation.saved_runs import Checkpoint, load_checkpoint
from analyzer.study.simulation.tallies import Tallies

if TYPE_CHECKING:
    import pandas as pd

NEEDS_PREMIUMS = Phrase("{flag} cannot go with --no-premiums, where nobody declares or reveals")


@dataclass(frozen=True)
class Run:
    """What a simulation found in its first `deals` deals."""

    plan: Plan
    deals: int
    complete: bool
    tallies: Tallies = field(repr=False)

    @property
    def seed(self) -> int:
        return self.plan.seed

    @property
    def rows(self) -> list[dict[str, Any]]:
        """A dict for each combination of trump, seat, bid and premiums that occurred."""
        return [row | rules_column(self.plan.rules) for row in rows_of(self.tallies)]

    def frame(self) -> "pd.DataFrame":
        """Return the rows as a pandas DataFrame."""
        import pandas as pd

        return pd.DataFrame(self.rows, columns=[*ROW_FIELDS, *rules_column(self.plan.rules)])

    def to_json(self) -> dict[str, Any]:
        """Return the object that `--format json` prints."""
        plan = self.plan
        return {
            "version": plan.version,
            "weights": plan.weights,
            "seed": plan.seed,
            "deals": self.deals,
            "complete": self.complete,
            **rules_fields(plan.rules),
            "trump": plan.trump,
            "bots": list(plan.bots),
            "holder": plan.holder,
            "defenders": plan.defenders,
            "force": plan.force,
            "rows": rows_of(self.tallies),
        }


def open_run(place: PathLike) -> Run:
    """Read a saved run from its folder, without playing a deal."""
    return run_of(load_checkpoint(Path(place)))


def make_plan(
    lineup: Lineup,
    *,
    seed: int | None,
    rules: Rules = CLASSIC_RULES,
    trump: str | None = None,
    force: str | None = None,
) -> Plan:
    if force is not None and force not in PREMIUM_CODES[1:]:
        raise BadInput(_("force is declare or reveal, not {value}", value=quoted(force)))
    for flag, value in (("--force", force), ("--holder", lineup.holder), ("--defenders", lineup.defenders)):
        if value and not rules.premiums:
            raise BadInput(NEEDS_PREMIUMS(flag=flag))
    return Plan(
        version=VERSION,
        code=CODE,
        weights=lineup.weights,
        seed=checked_seed(seed),
        rules=rules.for_one_deal if trump else with_trump_mix(rules.for_one_deal, lineup),
        trump=None if trump is None else trump_code(parse_trump(str(trump))),
        bots=tuple(lineup.names),
        holder=lineup.holder.name if lineup.holder else None,
        defenders=lineup.defenders.name if lineup.defenders else None,
        force=force,
    )


def run_of(state: Checkpoint, *, interrupted: bool = False) -> Run:
    return Run(state.plan, state.deals, state.deals >= state.wanted and not interrupted, state.tallies)
