"""The file from which a report is drawn again: its evidence as JSON, gzipped so that any damage shows."""

import gzip
import json
from pathlib import Path
from typing import Any

import numpy as np

from analyzer.bots.expert_shift import find_expert_shift, shift_from_json, shift_to_json
from analyzer.common.clustered_means import ClusterSums
from analyzer.common.errors import BadInput
from analyzer.common.files.versioned_json import read_stored
from analyzer.common.files.writing import PathLike
from analyzer.common.language import Phrase, _
from analyzer.common.statistics import json_numbers
from analyzer.common.user_text import printable
from analyzer.game.record_json import record_to_json, view_from_json
from analyzer.study.report.experiments.evidence import CheckedExample, Evidence, expert_rates
from analyzer.study.report.experiments.strategy import STRATEGY, priced_parts
from analyzer.study.report.old_formats import converted
from analyzer.study.report.runner import EXPERIMENTS, evidence_of_run
from analyzer.study.simulation.plan import plan_from_json
from analyzer.study.simulation.run import open_run
from analyzer.study.simulation.saved_runs import RUN_FILE
from analyzer.study.simulation.tallies import Tallies, tallies_from_json, tallies_to_json

FORMAT = 4
DATA_FILE = "data.json.gz"
LARGEST_DATA = 16_000_000  # bytes unpacked; a report's are under 1 MB, however many deals it has

NOTHING_SAVED = Phrase("{path} holds no saved report ({data}) and no saved run ({run})")


def data_bytes(evidence: Evidence) -> bytes:
    stored = {
        "format": FORMAT,
        "plan": evidence.plan.to_json(),
        "deals": evidence.deals,
        "expert_shift": evidence.expert_shift and shift_to_json(evidence.expert_shift),
        "experiments": {
            experiment: {name: _stored(part) for name, part in sums.items()}
            for experiment, sums in (evidence.unconverted or evidence.experiments).items()
        },
    }
    return gzip.compress(json.dumps(stored, separators=(",", ":"), allow_nan=False).encode("ascii"), mtime=0)


def open_evidence(source: PathLike) -> Evidence:
    """Open the folder of a report or of a run of `simulate`, or the data file of either."""
    place = Path(source)
    name = printable(str(place))
    path = place / DATA_FILE if place.is_dir() else place
    if path.is_file() and path.suffix == ".gz":
        return read_stored(path, _evidence_from, newest=FORMAT, largest=LARGEST_DATA)
    if not (place.is_file() or (place / RUN_FILE).exists()):
        raise BadInput(NOTHING_SAVED(path=name, data=DATA_FILE, run=RUN_FILE))
    run = open_run(place)
    if not run.deals:
        raise BadInput(_("the run in {path} has no finished deals", path=name))
    return evidence_of_run(run)


def _evidence_from(stored: dict[str, Any]) -> Evidence:
    experiments = {
        experiment: {name: _restored(part) for name, part in sums.items()}
        for experiment, sums in stored["experiments"].items()
    }
    plan = plan_from_json(stored["plan"])
    if shift := stored.get("expert_shift"):
        shift = shift_from_json(shift)
    elif "experts" not in experiments:  # the shift may have been measured since
        shift = find_expert_shift(
            plan.weights.partition("+")[0] if plan.weights else None, plan.bots[0], plan.rules
        )
    evidence = converted(Evidence(plan, int(stored["deals"]), experiments, shift, expert_rates(shift)))
    if not evidence.experiments.keys() >= EXPERIMENTS.keys():
        raise ValueError("experiments")
    if evidence[STRATEGY]:
        priced_parts(evidence[STRATEGY])  # which fails if the text and its prices do not match
    return evidence


def _stored(part: Any) -> dict[str, Any]:
    if isinstance(part, CheckedExample):
        return {"example": part._replace(view=record_to_json(part.view))._asdict()}  # type: ignore[arg-type]
    if isinstance(part, str):
        return {"text": part}
    if isinstance(part, Tallies):
        return {"tallies": tallies_to_json(part)}
    if isinstance(part, ClusterSums):
        return {"unit": part.unit, **_stored(part.sums)}
    array = np.asarray(part)
    if array.dtype.kind == "f":
        return {"shape": array.shape, "figures": json_numbers(array.ravel())}
    return {"shape": array.shape, "counts": array.ravel().tolist()}


def _restored(part: dict[str, Any]) -> Any:
    if "example" in part:
        return CheckedExample(**part["example"] | {"view": view_from_json(part["example"]["view"])})
    if "text" in part:
        return str(part["text"])
    if "tallies" in part:
        return tallies_from_json(part["tallies"])
    array = np.array(part["counts"], np.int64) if "counts" in part else np.array(part["figures"], float)
    array = array.reshape(part["shape"])
    return ClusterSums(array, int(part["unit"])) if "unit" in part else array
