"""`POST /api/advise`: the function `advise`, for other programs."""

import hashlib
import json
from typing import Annotated, Any

from fastapi import Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from analyzer.coach.advice.advise import advise
from analyzer.common.arguments import checked_count
from analyzer.common.console import checked_language
from analyzer.common.errors import BadInput
from analyzer.common.files.json_reading import parse_json
from analyzer.common.files.reading import Content, read_text
from analyzer.common.language import LANGUAGES, Phrase, _, language, speaking
from analyzer.common.user_text import near_miss, quoted
from analyzer.game.rules import BASES, CLASSIC
from analyzer.web.job_pool import Shared
from analyzer.web.jobs import Lane
from analyzer.web.refusals import MOST_SAMPLES, MOST_SLOW_SAMPLES, is_slow_bot, status_of
from analyzer.web.visits import MeteredRouter, Visit, Visiting

MOST_TOP, MOST_OWN, LONGEST_TEXT = 100, 40, 1000

MISSING = Phrase("the field {name} is needed")
UNKNOWN = Phrase("there is no field {name}.{hint}")
NOT_RULES = Phrase("`rules` is classic, revised, or an object with a rules file's keys, not {value}")
WRONG_VALUE = Phrase("the field {name} has the wrong type or is too long: see /api/openapi.json")

Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
Texts = Text | Annotated[list[Text], Field(max_length=MOST_OWN)]
Number = int | float | Text


class AdviceRequest(BaseModel):
    """The keywords of `analyzer.advise`, and the language. A field that is null takes its default."""

    model_config = ConfigDict(
        extra="forbid",
        strict=True,
        json_schema_extra={"examples": [{"hand": "AQ9.J86.AQ976.A", "trump": "H", "seat": 1}]},
    )

    hand: Texts | dict[str, Any] = Field(description="Twelve cards, or a position as a view.")
    seat: int | Text | None = Field(None, description="1, 2 or 3. Needed unless `hand` is a view.")
    lang: str | None = Field(None, json_schema_extra={"enum": [*LANGUAGES, None]})
    trump: Text | None = Field(None, description="S, H, D, C or NT. This or `turn_up` is needed with cards.")
    turn_up: Text | None = None
    rules: Text | dict[str, Any] | None = Field(
        None, description="classic, revised, or an object with a rules file's keys."
    )
    premiums: bool | None = None
    lay: Texts | None = Field(None, description="Your own ways to bid, to compare.")
    card: Texts | None = Field(None, description="Your own cards to play, to compare.")
    bid_cards: Texts | None = None
    calls: Texts | None = None
    declared: int | Text | None = None
    revealed: int | Text | None = None
    shown: Texts | None = None
    shown_hand: Texts | None = None
    played: Texts | None = None
    scores: Text | Annotated[list[int], Field(max_length=MOST_OWN)] | None = None
    deals_left: Number | None = None
    to: Number | None = None
    bot: Text | None = Field(None, description="A level, or a bot's name without `cmd:` or `weights=`.")
    opponents: Text | None = Field(None, description="As for `bot`, or `strangers`, which is the default.")
    samples: Number | None = Field(
        None, description=f"At most {MOST_SAMPLES:,}, or {MOST_SLOW_SAMPLES} with a `search` bot."
    )
    top: Number | None = Field(None, description=f"At most {MOST_TOP}.")
    seed: Number | None = None


class AdviceResponse(BaseModel):
    """The object that `advise --format json` prints. docs/advice.md describes all its fields."""

    model_config = ConfigDict(extra="allow")

    hand: list[str]
    trump: str
    seat: int
    options: list[dict[str, Any]] = Field(description="Best first.")


class ErrorResponse(BaseModel):
    message: str = Field(description="The cause, in the language asked for.")


ERRORS = {
    400: "The cards or a setting cannot be used.",
    401: "The token is missing or wrong. A public app needs none.",
    403: "The Host or the Origin is not this server's.",
    413: "The body is too large.",
    429: "Too many jobs are waiting, or a public app's limit has been reached.",
}

router = MeteredRouter()


@router.post(
    "/api/advise",
    operation_id="advise",
    summary="Rank the ways to bid a hand, or the calls or cards of a position",
    response_model=AdviceResponse,
    responses={status: {"model": ErrorResponse, "description": text} for status, text in ERRORS.items()},
    # The body is read by our own JSON reader, which limits nesting and explains faults in both languages.
    openapi_extra={
        "requestBody": {
            "required": True,
            "content": {"application/json": {"schema": AdviceRequest.model_json_schema()}},
        }
    },
)
def post_advise(visit: Visiting) -> Response:
    body = parse_json(read_text(Content(visit.body, encoding="utf-8")))
    if not isinstance(body, dict):
        raise BadInput(_("the body must be a JSON object with `hand` and `seat`"))
    with speaking(checked_language(body.get("lang"))):
        try:
            return _answer(visit, _keywords_in(body))
        except BadInput as error:
            return JSONResponse({"message": str(error)}, status_of(error), getattr(error, "headers", None))


def _keywords_in(body: dict[str, Any]) -> dict[str, Any]:
    try:
        AdviceRequest.model_validate(body)
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        name = str(next(iter(fault["loc"]), ""))
        message = {"missing": MISSING, "extra_forbidden": UNKNOWN}.get(fault["type"], WRONG_VALUE)
        raise BadInput(message(name=quoted(name), hint=near_miss(name, AdviceRequest.model_fields))) from None
    keywords = {name: value for name, value in body.items() if value is not None and name != "lang"}
    if "seat" not in keywords and not isinstance(keywords["hand"], dict):
        raise BadInput(MISSING(name=quoted("seat")))
    rules = keywords.get("rules", CLASSIC)
    if isinstance(rules, str) and rules not in BASES:  # to `advise`, any other text is a path
        raise BadInput(NOT_RULES(value=quoted(rules)))
    return keywords


def _answer(visit: Visit, keywords: dict[str, Any]) -> Response:
    is_slow = sum(is_slow_bot(keywords[name]) for name in ("bot", "opponents") if name in keywords) > 0
    for name, most in (("samples", MOST_SLOW_SAMPLES if is_slow else MOST_SAMPLES), ("top", MOST_TOP)):
        checked_count(keywords.get(name, 1), name, most=most)
    answer = visit.result_of(
        Shared(
            ("advise", language(), hashlib.sha256(json.dumps(keywords, sort_keys=True).encode()).digest())
        ),
        lambda job: JSONResponse(advise(**keywords, progress=job.progress).to_json()[0]).body,
        Lane.LONG if is_slow else Lane.QUICK,
    )
    return Response(answer, media_type=JSONResponse.media_type)
