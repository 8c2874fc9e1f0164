"""What a request may not ask for, and the message and status that each error gets."""

from analyzer.bots.names import LEVEL_BOTS, names_strangers, parse_bot_name
from analyzer.common.arguments import checked_count
from analyzer.common.errors import BadInput, Failure
from analyzer.common.files.os_errors import cause_of
from analyzer.common.language import Phrase, _
from analyzer.common.user_text import normalized_word

MOST_BODY_BYTES = 1_000_000
MOST_ADDRESS_BYTES = 8_000
MOST_SAMPLES, MOST_SLOW_SAMPLES = 50_000, 200  # the second is for a `search` bot, and for its own samples
MOST_OPPONENT_SAMPLES = 1000  # for each move of a bot in an imported match
MOST_DEALS, MOST_SLOW_DEALS = 100_000_000, 10_000

NO_PROGRAMS = Phrase("the web app runs only its own bots, so a request cannot name a program or a file")
NOT_FOUND = Phrase("there is nothing at this address")


class Refusal(BadInput):
    """Bad input that has an HTTP status of its own."""

    def __init__(self, message: str, status: int, headers: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.status, self.headers = status, headers or {}


def not_found() -> Refusal:
    return Refusal(NOT_FOUND(), 404)


def stopped() -> Refusal:
    return Refusal(_("the work was stopped"), 409)


def status_of(error: Exception) -> int:
    if isinstance(error, BadInput):
        return error.status if isinstance(error, Refusal) else 400
    return 500


def message_of(error: Exception) -> str:
    if isinstance(error, BadInput | Failure):
        return str(error)
    return (
        cause_of(error)
        if isinstance(error, OSError)
        else _("something went wrong inside the program; the window that runs it shows the details")
    )


def most_deals(bot: str) -> int:
    return MOST_SLOW_DEALS if is_slow_bot(bot) else MOST_DEALS


def is_slow_bot(name: str) -> bool:
    """Return whether a bot or a level searches. Raises `BadInput` if a request may not name it."""
    if names_strangers(name):
        return False
    if normalized_word(name) in LEVEL_BOTS:
        return parse_bot_name(name).kind == "search"
    kind, settings, _ = bot = parse_bot_name(name)
    if bot.reaches_outside:
        raise BadInput(NO_PROGRAMS())
    if "samples" in settings:
        checked_count(settings["samples"], f"{kind}:samples", most=MOST_SLOW_SAMPLES)
    return kind == "search"
