"""The Your data page: download it, put it back, use it on another device, or erase it."""

import segno
from fastapi import Response

from analyzer.common.language import Phrase
from analyzer.web.access import COPY_PATH
from analyzer.web.data.archive import files_in, packed, unpack
from analyzer.web.refusals import Refusal, not_found
from analyzer.web.storage import IDLE_DAYS, MEGABYTE, MOST_MEGABYTES, PublicStorage
from analyzer.web.visitors import INVITATION_MINUTES, first_network, invitation_for, invited_by, new_name
from analyzer.web.visits import Visit, Visiting, address, download, page_router, redirect

OUT_OF_DATE = Phrase(
    "this link is incomplete or out of date: make a new one on the device that has your data"
)

router = page_router()


@router.get("/data")
def data_page(visit: Visiting) -> Response:
    size, link = _storage(visit).size(visit.visitor.name), None
    if visit.get("invite"):
        code = invitation_for(visit.site.token, visit.visitor.name)
        link = visit.absolute(address("/data/join", {"code": code}))
    return visit.page(
        "data/data.html",
        megabytes=size / MEGABYTE,
        most=MOST_MEGABYTES[0],
        days=IDLE_DAYS,
        minutes=INVITATION_MINUTES,
        link=link,
        qr_code=link and segno.make_qr(link).svg_inline(omitsize=True, light="#fff", svgclass="qr-code"),
    )


@router.get("/data/ninety-nine-data.zip")
def download_all(visit: Visiting) -> Response:
    _storage(visit)
    return download(packed(visit.folder), "ninety-nine-data.zip", "application/zip")


@router.post(COPY_PATH)
def import_all(visit: Visiting) -> Response:
    unpack(visit, visit.body, _storage(visit).size(visit.visitor.name), is_copy=True)
    return redirect("/data?done=import")


@router.get("/data/join")
def ask_to_join(visit: Visiting) -> Response:
    """Following the link changes nothing, since a messaging app may follow it for a preview."""
    _inviter(visit)
    return visit.page("data/join.html", has_data=bool(files_in(visit.folder)))


@router.post("/data/join")
def join(visit: Visiting) -> Response:
    """Become the visitor who made the link, and bring along whatever this browser has saved."""
    storage, own, name = _storage(visit), visit.visitor.name, _inviter(visit)
    if name != own:
        visit.visitor = visit.visitor._replace(name=name)
        if files_in(storage.folder(own)):
            unpack(visit, packed(storage.folder(own)), storage.size(name), is_copy=False)
        storage.erase(own)
    response = redirect("/data?done=join")
    visit.site.welcome(response, name)
    return response


@router.post("/data/erase")
def erase(visit: Visiting) -> Response:
    """The browser goes on as a new visitor, so no other device or old link leads to what it saves next."""
    storage, name = _storage(visit), visit.visitor.name
    visit.jobs.forget_all()
    storage.erase(name)
    response = redirect("/data?done=erase")
    visit.site.welcome(response, new_name(first_network(name)))
    return response


def _storage(visit: Visit) -> PublicStorage:
    """A private app's data is simply a folder of its owner's, so it has none of these pages."""
    if not isinstance(visit.site.storage, PublicStorage):
        raise not_found()
    return visit.site.storage


def _inviter(visit: Visit) -> str:
    _storage(visit)
    if name := invited_by(visit.site.token, visit.get("code") or ""):
        return name
    raise Refusal(OUT_OF_DATE(), 403)
