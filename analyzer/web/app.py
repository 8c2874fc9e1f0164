"""The application: the screens' routes, the home page, the routes that watch jobs, and error pages."""

import logging
import time
from collections.abc import Collection
from functools import cache, partial
from importlib import import_module
from pathlib import Path

import anyio
from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse, Response
from jinja2 import Template
from starlette.exceptions import HTTPException
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from analyzer.common.errors import BadInput, Failure
from analyzer.common.language import _
from analyzer.common.version import VERSION
from analyzer.web.access import Gate
from analyzer.web.job_pool import JobPool
from analyzer.web.jobs import Work
from analyzer.web.messages import field_named, sentence
from analyzer.web.quotas import Quotas
from analyzer.web.refusals import NOT_FOUND, Refusal, message_of, not_found, status_of
from analyzer.web.shared.figures import hand_preview
from analyzer.web.shared.trash import restore
from analyzer.web.storage import PublicStorage, Storage
from analyzer.web.templating import web_templates
from analyzer.web.visits import Elsewhere, Site, Visit, Visiting, page_router, redirect
from analyzer.web.warm_up import warm_up_server

# Each is a folder with a `routes.router` and its templates.
SCREENS = (
    "advice",
    "play",
    "review",
    "practice",
    "simulation",
    "chart",
    "examples",
    "system",
    "diagram",
    "report",
    "rules",
    "data",
)
STATIC = Path(__file__).with_name("static")
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
POLL_SECONDS, POLL_STEP = 0.4, 0.02
PARTING_SECONDS = 0.3  # long enough for another tab that watches the same job to keep it running


router = page_router()


def make_app(
    folder: Path,
    token: str,
    hosts: Collection[str] = (),
    lang: str | None = None,
    prepare: Work[None] | None = None,
    *,
    is_public: bool = False,
    url: str | None = None,
    proxies: Collection[str] = (),
) -> FastAPI:
    """Build the app and start compiling the engine. `hosts` are the names it answers to besides loopback.

    A request that comes from one of the `proxies` is believed about where it began.
    """
    app = FastAPI(
        title="ninety-nine-sim",
        version=VERSION,
        openapi_url="/api/openapi.json",
        docs_url=None,  # these pages load scripts from the internet
        redoc_url=None,
        redirect_slashes=False,
        exception_handlers={HTTPException: _explain, Elsewhere: _send_elsewhere},
    )
    app.include_router(router)
    for name in SCREENS:
        app.include_router(import_module(f"analyzer.web.{name}.routes").router)
    storage, quotas = PublicStorage(folder / "visitors") if is_public else Storage(folder), Quotas()
    storage.sweep()
    pool = JobPool(prepare or partial(warm_up_server, is_public), quotas.job_time)
    site = app.state.site = Site(folder, token, url, storage, quotas, pool, web_templates(SCREENS))
    app.add_middleware(partial(Gate, site=site, hosts=hosts, lang=lang, explain=_explain))
    if proxies:
        app.add_middleware(ProxyHeadersMiddleware, list(proxies))
    return app


@router.get("/")
def home(visit: Visiting) -> Response:
    return visit.page("home.html")


@router.get("/preview.png")
def preview(visit: Visiting) -> Response:
    return hand_preview(visit)


@router.post("/restore")
def undo_deleting(visit: Visiting) -> Response:
    return restore(visit)


@router.get("/static/{name}")
def static_file(name: str, visit: Visiting) -> Response:
    """Serve a style, a script or a drawing. The type is ours, since Windows may call a script plain text."""
    if name in ("cards.svg", "example.css"):
        content = _drawn(visit.site.templates.get_template(name))
    elif name in (path.name for path in STATIC.iterdir()):
        content = (STATIC / name).read_bytes()
    else:
        raise not_found()
    headers = {"ETag": f'"{hash(content):x}"', "Cache-Control": "private, no-cache"}
    if visit.request.headers.get("if-none-match") == headers["ETag"]:
        return Response(None, 304, headers)
    return Response(content, 200, headers, MEDIA_TYPES[Path(name).suffix])


@router.get("/favicon.ico")
def icon(visit: Visiting) -> Response:
    """Browsers ask for this on a page that names no icon, as the report does not."""
    return static_file("icon.svg", visit)


@cache
def _drawn(template: Template) -> bytes:
    return template.render().encode()


@router.get("/jobs/{job_id}")
async def watch_job(job_id: str, visit: Visiting) -> Response:
    """Keep a job running, and report on it when it has changed or a moment has passed (long polling)."""
    job = visit.jobs.warm_up if job_id == visit.jobs.warm_up.id else visit.jobs.find(job_id)
    until = time.monotonic() + POLL_SECONDS
    if job is None:
        return JSONResponse({"changed": True})
    while str(job.revision) == visit.get("revision") and not job.has_ended and time.monotonic() < until:
        if await visit.request.is_disconnected():
            job.watch(PARTING_SECONDS)
            break
        job.watch()
        await anyio.sleep(POLL_STEP)
    changed = job.has_ended or str(job.revision) != visit.get("revision")
    return JSONResponse({"changed": changed, "done": job.done, "total": job.total})


@router.post("/jobs/{job_id}/stop")
def stop_job(job_id: str, visit: Visiting) -> Response:
    if job := visit.jobs.find(job_id):
        job.stop()
    return Response(None, 204)


@router.post("/jobs/{job_id}/again")
def forget_job(job_id: str, visit: Visiting) -> Response:
    visit.jobs.forget(job_id)
    return Response(None, 204)


async def _send_elsewhere(request: Request, elsewhere: Elsewhere) -> Response:
    return redirect(elsewhere.target)


async def _explain(request: Request, error: Exception) -> Response:
    """Answer an error with a page for a browser's address bar, and with JSON for anything else."""
    site: Site = request.app.state.site
    headers = dict(error.headers) if isinstance(error, Refusal) else {}
    if isinstance(error, HTTPException):
        headers = dict(error.headers or {})
        error = Refusal(
            _("this address does not take that method") if error.status_code == 405 else NOT_FOUND(),
            error.status_code,
        )
    elif not isinstance(error, BadInput if site.is_public else BadInput | Failure | OSError):
        logging.getLogger(__name__).error("A request failed", exc_info=error)
    status, message = (
        status_of(error),
        site.for_visitors(message_of(error)).encode("utf-8", "replace").decode(),
    )
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    response: Response
    if request.scope["path"].startswith("/api/"):
        response = JSONResponse({"message": message}, status)
    elif "text/html" in request.headers.get("accept", ""):
        template = "error.html" if getattr(request.state, "is_admitted", False) else "refused.html"
        response = Visit(request).page(template, status, message=message, status_code=status)
    else:
        response = JSONResponse({"message": sentence(message), "field": field_named(message)}, status)
    response.headers.update(headers)
    return response
