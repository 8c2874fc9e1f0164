"""The Report page. A report is made once for each size, set of rules and language, and then kept."""

import hashlib
import io
import re
import shutil
import zipfile
from functools import partial
from pathlib import Path

from fastapi import Response

from analyzer.common.language import LANGUAGES, language
from analyzer.common.version import VERSION
from analyzer.game.rules import Rules
from analyzer.web.job_pool import Shared
from analyzer.web.jobs import Job, Lane
from analyzer.web.refusals import not_found
from analyzer.web.shared.figures import DEFAULT_SEED, PICTURE_TYPES, background_cores
from analyzer.web.visits import RULES, Site, Visiting, VisitingWithRules, download, page_router, rules_field

FOLDER, INDEX = "reports", "index.html"
SIZES = ("20000", "200000", "1000000")  # deals
PUBLIC_SIZES, MOST_PUBLIC = 2, 20  # how many of those a public app offers, and how many reports it keeps
NAME = re.compile("[0-9]{1,9}(-[0-9a-f]{12})?")
PAGE_TYPES = PICTURE_TYPES | {"html": "text/html"}  # anything else is downloaded
# The article carries its own styles and font, and has no script.
ARTICLE_POLICY = (
    "default-src 'none'; img-src 'self' data:; font-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

router = page_router()


@router.get("/report")
def report_page(visit: VisitingWithRules) -> Response:
    sizes = SIZES[:PUBLIC_SIZES] if visit.site.is_public else SIZES
    size, job = visit.one_of("deals", sizes, ""), None
    names = {each: _name(each, visit.rules) for each in sizes}
    if size and not _is_made(folder := _folder(visit.site, names[size])):
        job = visit.jobs.for_page(
            Shared(("report", folder)), partial(_make, visit.site, size, visit.rules), Lane.LONG
        )
        if job.result and not _is_made(folder):  # it has been deleted since
            visit.jobs.forget(job.id, for_everyone=True)
    made = {each: name for each, name in names.items() if _is_made(_folder(visit.site, name))}
    return visit.page("report/report.html", sizes=sizes, made=made, size=size, job=job)


@router.get("/report/{report}.zip")
def report_archive(report: str, visit: Visiting) -> Response:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, path in _files(visit.site, report).items():
            archive.write(path, f"ninety-nine-report/{name}")
    return download(packed.getvalue(), "ninety-nine-report.zip", "application/zip")


@router.get("/report/{report}/{name:path}")
def report_file(report: str, name: str, visit: Visiting) -> Response:
    """Send one of the report's own files. The name is looked up, and never made into a path."""
    path = _files(visit.site, report).get(name)
    if path is None:
        raise not_found()
    if kind := PAGE_TYPES.get(path.suffix.removeprefix(".")):
        return Response(path.read_bytes(), 200, {"Content-Security-Policy": ARTICLE_POLICY}, kind)
    return download(path.read_bytes(), path.name, "application/octet-stream")


def _name(size: str, rules: Rules) -> str:
    """A report's pages link to each other, so its rules are in the path, as a hash."""
    line = rules_field(rules)[RULES]
    return f"{size}-{hashlib.sha256(line.encode()).hexdigest()[:12]}" if line else size


def _folder(site: Site, report: str, lang: str | None = None) -> Path:
    return site.shared_folder / FOLDER / f"{VERSION}-{report}-{lang or language()}"


def _is_made(folder: Path) -> bool:
    return (folder / INDEX).exists()


def _files(site: Site, report: str) -> dict[str, Path]:
    if not NAME.fullmatch(report) or not _is_made(folder := _folder(site, report)):
        raise not_found()
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}


def _make(site: Site, size: str, rules: Rules, job: Job[Path]) -> Path:
    from analyzer.study.report.report import make_report

    name = _name(size, rules)
    if site.is_public:
        kept = sorted((site.shared_folder / FOLDER).glob("*"), key=lambda each: -each.stat().st_mtime)
        for old in kept[MOST_PUBLIC - 1 :]:
            shutil.rmtree(old, ignore_errors=True)
    # The other language's report has the same data, so only the words and figures need making.
    source = next(filter(_is_made, (_folder(site, name, lang) for lang in LANGUAGES)), None)
    make = partial(
        make_report, _folder(site, name), overwrite=True, jobs=background_cores(), progress=job.progress
    )
    return make(source=source) if source else make(deals=int(size), rules=rules, seed=DEFAULT_SEED)
