"""`web`: the app in a browser."""

from pathlib import Path

from analyzer.cli.flags.options import COUNT, FOLDER, command, option
from analyzer.common.arguments import checked_count
from analyzer.common.language import Phrase, language

DEFAULT_PORT, MOST_PORT = 9939, 65535

ABOUT = Phrase("Opens the app in your browser: advice, play, review, practice and charts, with cards to tap.")
HOST_HELP = Phrase(
    "The address to listen on. By default this machine only; 0.0.0.0 lets in a phone on the same network."
)
DATA_HELP = Phrase("Where matches, practice history and the token are kept. By default your data folder.")
PUBLIC_HELP = Phrase("Let anyone visit, with no token. Each visitor has data and limits of their own.")
URL_HELP = Phrase("The address at which visitors see the app, behind a proxy.")
PROXY_HELP = Phrase("The proxy's IP address, if it is not on this machine.")


@command(ABOUT)
@option("--host", metavar="ADDRESS", help=HOST_HELP)
@option(
    "--port",
    type=COUNT,
    default=DEFAULT_PORT,
    show_default=True,
    help=Phrase("The port. 0 takes any free one."),
)
@option("--no-browser", is_flag=True, help=Phrase("Do not open a browser."))
@option("--data", type=FOLDER, help=DATA_HELP)
@option("--public", is_flag=True, help=PUBLIC_HELP)
@option("--url", metavar="URL", help=URL_HELP)
@option("--proxy", metavar="ADDRESS", help=PROXY_HELP)
def web(
    host: str | None,
    port: int,
    no_browser: bool,
    data: Path | None,
    public: bool,
    url: str | None,
    proxy: str | None,
) -> None:
    from analyzer.coach.practice.history_file import data_folder
    from analyzer.web.server import LOOPBACK, serve

    serve(
        (host or "").strip() or LOOPBACK,
        checked_count(port, "--port", least=0, most=MOST_PORT),
        (data or data_folder()).absolute(),
        # English is also what a terminal gets when nobody chose, so then each browser has its own way.
        lang=None if language() == "en" else language(),
        opens_browser=not no_browser,
        is_public=public,
        url=url,
        proxy=proxy,
    )
