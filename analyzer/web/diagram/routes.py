"""The Diagram page: one deal drawn for an article, at any trick. Its address holds the deal's record."""

from fastapi import Response

from analyzer.coach.diagrams import Diagram, diagram_figure, last_trick
from analyzer.common.files.json_reading import parse_json
from analyzer.drawing.options import figure_options
from analyzer.game.record_json import record_from_json
from analyzer.web.refusals import not_found
from analyzer.web.shared.figures import checked_kind, picture, style_in
from analyzer.web.visits import Visit, Visiting, page_router

router = page_router()


@router.get("/diagram")
def diagram_page(visit: Visiting) -> Response:
    return visit.page("diagram/diagram.html", last_trick=last_trick(_diagram(visit).record))


@router.get("/diagram.{kind}")
def drawing(kind: str, visit: Visiting) -> Response:
    kind, options = checked_kind(kind), figure_options(**style_in(visit.fields))
    diagram, trick = _diagram(visit), visit.get("trick")
    return picture(visit, "deal", kind, None, lambda: diagram_figure(diagram, trick, options))


def _diagram(visit: Visit) -> Diagram:
    if not (record := visit.get("record")):
        raise not_found()
    return Diagram(record_from_json(parse_json(record)))
