"""Rebuilds results/: one simulation, drawn in each language. Prints the five findings for the READMEs."""

import argparse
from pathlib import Path

from analyzer.publishing.report.findings import findings
from analyzer.publishing.report.folder import report_folder, write_report
from analyzer.publishing.report.making import DRAWINGS, STEPS
from analyzer.publishing.report.pages import markdown_text
from analyzer.studies.report.data_file import open_evidence
from analyzer.studies.report.measuring import measure
from analyzer.terminal.progress import progress_bar
from analyzer.text.console import prepare_streams
from analyzer.text.phrases import LANGUAGES, speaking

RESULTS = Path(__file__).resolve().parent.parent / "results"
DEALS, SEED = "1e7", 99


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", default=DEALS)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--out", type=Path, default=RESULTS)
    parser.add_argument(
        "--from", dest="source", help="draw a report's saved data, such as results/en, instead"
    )
    flags = parser.parse_args()
    prepare_streams()
    folders = {lang: report_folder(flags.out / lang, overwrite=True) for lang in LANGUAGES}
    with progress_bar(STEPS) as progress:
        if flags.source:
            evidence = open_evidence(flags.source)
        else:
            evidence = measure(flags.deals, seed=SEED, jobs=flags.jobs, progress=progress)
    for lang, folder in folders.items():
        with speaking(lang):
            with progress_bar(DRAWINGS) as progress:
                write_report(folder, evidence, jobs=flags.jobs, progress=progress)
            for number, (lead, text) in enumerate(findings(evidence), start=1):
                print(f"{number}. **{markdown_text(lead)}** {markdown_text(text)}")
        print()


if __name__ == "__main__":
    main()
