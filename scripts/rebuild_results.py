"""Rebuilds results/: one simulation, drawn in each language. Prints the findings for the READMEs."""

from dataclasses import replace
from pathlib import Path

import click

from analyzer.bots.expert_shift import find_expert_shift
from analyzer.cli.report import STEPS
from analyzer.cli.terminal.progress import progress_bar
from analyzer.common.console import prepare_streams
from analyzer.common.language import LANGUAGES, speaking
from analyzer.drawing.options import FigureOptions
from analyzer.study.report.article.pages import markdown_text
from analyzer.study.report.article.sections import findings
from analyzer.study.report.data_file import open_evidence
from analyzer.study.report.experiments.evidence import expert_rates
from analyzer.study.report.folder import report_folder, write_report
from analyzer.study.report.runner import measure

RESULTS = Path(__file__).resolve().parent.parent / "results"
DEALS, SEED = "3e6", 99
OPTIONS = FigureOptions(dpi=100)  # enough for a page, and it keeps the repository small


@click.command(help=__doc__)
@click.option("--deals", default=DEALS, show_default=True)
@click.option("--jobs", type=int)
@click.option("--out", type=Path, default=RESULTS)
@click.option("--from", "source", help="Draw a report's saved data, such as results/en, instead.")
def main(deals: str, jobs: int | None, out: Path, source: str | None) -> None:
    prepare_streams()
    folders = {lang: report_folder(out / lang, overwrite=True) for lang in LANGUAGES}
    with progress_bar(STEPS) as progress:
        if source:
            evidence = open_evidence(source)
            plan = evidence.plan  # The rates among experts are measured apart, and may be newer.
            shift = find_expert_shift(plan.weights, plan.bots[0], plan.rules)
            evidence = replace(evidence, expert_shift=shift, expert_rates=expert_rates(shift))
        else:
            evidence = measure(deals, seed=SEED, jobs=jobs, progress=progress)
    for lang, folder in folders.items():
        with speaking(lang):
            with progress_bar(STEPS) as progress:
                write_report(folder, evidence, options=OPTIONS, progress=progress)
            for number, tip in enumerate(findings(evidence), start=1):
                print(f"{number}. **{markdown_text(tip.advice)}** {markdown_text(tip.reason)}")
        print()


if __name__ == "__main__":
    main()
