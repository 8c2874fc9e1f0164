"""Brings each catalogue in analyzer/locale up to date with the source, and compiles it.

Run it after changing a message, translate the entries that it lists, and run it again. To begin another
language, give its code: `python scripts/translations.py de`.
"""

import ast
import sys
from collections.abc import Iterator
from io import BytesIO
from typing import IO, Any

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from analyzer.common.files.writing import atomic_writer
from analyzer.common.language import LOCALE

PACKAGE = LOCALE.parent
TRANSLATORS = ("_", "ngettext", "pgettext", "Phrase")
JINJA_OPTIONS = {"extensions": "jinja2.ext.do", "silent": "false"}
TEMPLATE_SUFFIXES = (".html", ".md", ".svg")


def messages_in_python(file: IO[bytes], *_: Any, **__: Any) -> Iterator[tuple[Any, ...]]:
    """An extractor for Babel. Its own reads tokens, and would miss a message inside an f-string."""
    for call in ast.walk(ast.parse(file.read())):
        if not (isinstance(call, ast.Call) and getattr(call.func, "id", None) in TRANSLATORS):
            continue
        context = [keyword.value for keyword in call.keywords if keyword.arg == "context"]
        texts = tuple(node.value for node in (*context, *call.args) if isinstance(node, ast.Constant))
        if texts and texts != ("{text}",):
            name = "pgettext" if context or call.func.id == "pgettext" else "ngettext" if texts[1:] else "_"
            yield call.lineno, name, texts, []


def updated(old: Catalog) -> Catalog:
    """Return a catalogue of the messages in the source, with the translations that `old` has for them."""
    new = Catalog(old.locale, header_comment="", project="ninety-nine-sim", fuzzy=False)
    new.creation_date = new.revision_date = old.creation_date
    new.version = new.msgid_bugs_address = new.last_translator = new.language_team = ""
    for path in sorted(PACKAGE.rglob("*.*")):
        if path.suffix not in (".py", *TEMPLATE_SUFFIXES):
            continue
        method = messages_in_python if path.suffix == ".py" else "jinja2.ext:babel_extract"
        found = extract_from_file(method, path, options=JINJA_OPTIONS)
        for _, text, _, context in sorted(found, key=lambda each: each[0]):
            known = old.get(text, context)
            place = path.relative_to(PACKAGE).as_posix(), None
            comments = known.user_comments if known else ()
            new.add(text, known and known.string, [place], user_comments=comments, context=context)
    for message in new:
        message.flags.clear()  # Babel takes "95% range" for a printf format.
    return new


def is_translated(message: Message) -> bool:
    return bool(message.string) and all(message.string if message.pluralizable else [message.string])


def read(lang: str) -> Catalog:
    path = LOCALE / lang / "LC_MESSAGES" / "messages.po"
    return read_po(BytesIO(path.read_bytes())) if path.exists() else Catalog(lang)


def main() -> None:
    for lang in sys.argv[1:] or [folder.name for folder in LOCALE.iterdir()]:
        catalogue, folder = updated(read(lang)), LOCALE / lang / "LC_MESSAGES"
        folder.mkdir(parents=True, exist_ok=True)
        with atomic_writer(folder / "messages.po", binary=True) as file:
            write_po(file, catalogue, width=0)
        with atomic_writer(folder / "messages.mo", binary=True) as file:
            write_mo(file, catalogue)
        for message in catalogue:
            if message.id and not is_translated(message):
                print(f"{lang}: no translation of {message.id!r}")


if __name__ == "__main__":
    main()
