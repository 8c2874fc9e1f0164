"""The Report page. A report is made once for each size and language, and kept in the data folder."""

import io
import zipfile
from functools import partial
from pathlib import Path

from fastapi import Response

from analyzer.common.language import LANGUAGES, language
from analyzer.common.version import VERSION
from analyzer.web.jobs import Job, Lane
from analyzer.web.refusals import not_found
from analyzer.web.shared.figures import DEFAULT_SEED, PICTURE_TYPES, background_cores
from analyzer.web.visits import Site, Visiting, download, page_router

FOLDER, INDEX = "reports", "index.html"
SIZES = ("20000", "200000", "1000000")  # deals
PAGE_TYPES = PICTURE_TYPES | {"html": "text/html"}  # anything else is downloaded
# The article carries its own styles and font, and has no script.
ARTICLE_POLICY = (
    "default-src 'none'; img-src 'self' data:; font-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

router = page_router()


@router.get("/report")
def report_page(visit: Visiting) -> Response:
    size, job = visit.one_of("deals", SIZES, ""), None
    if size and not _is_made(folder := _folder(visit.site, size)):
        job = visit.jobs.for_page(("report", folder), partial(_make, visit.site, size), Lane.LONG)
        if job.result and not _is_made(folder):  # it has been deleted since
            visit.jobs.forget(job.id)
    made = [each for each in SIZES if _is_made(_folder(visit.site, each))]
    return visit.page("report/report.html", sizes=SIZES, made=made, size=size, job=job)


@router.get("/report/{size}.zip")
def report_archive(size: str, visit: Visiting) -> Response:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, path in _files(visit.site, size).items():
            archive.write(path, f"ninety-nine-report/{name}")
    return download(packed.getvalue(), "ninety-nine-report.zip", "application/zip")


@router.get("/report/{size}/{name:path}")
def report_file(size: str, name: str, visit: Visiting) -> Response:
    """Send one of the report's own files. The name is looked up, and never made into a path."""
    path = _files(visit.site, size).get(name)
    if path is None:
        raise not_found()
    if kind := PAGE_TYPES.get(path.suffix.removeprefix(".")):
        return Response(path.read_bytes(), 200, {"Content-Security-Policy": ARTICLE_POLICY}, kind)
    return download(path.read_bytes(), path.name, "application/octet-stream")


def _folder(site: Site, size: str, lang: str | None = None) -> Path:
    return site.folder / FOLDER / f"{VERSION}-{size}-{lang or language()}"


def _is_made(folder: Path) -> bool:
    return (folder / INDEX).exists()


def _files(site: Site, size: str) -> dict[str, Path]:
    if size not in SIZES or not _is_made(folder := _folder(site, size)):
        raise not_found()
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}


def _make(site: Site, size: str, job: Job[Path]) -> Path:
    from analyzer.study.report.report import make_report

    # The other language's report has the same data, so only the words and figures need making.
    source = next(filter(_is_made, (_folder(site, size, lang) for lang in LANGUAGES)), None)
    make = partial(
        make_report, _folder(site, size), overwrite=True, jobs=background_cores(), progress=job.progress
    )
    return make(source=source) if source else make(deals=int(size), seed=DEFAULT_SEED)
