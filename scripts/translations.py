"""Keeps each app's translations in step with its source, without GNU gettext.

python -m scripts.translations [LANGUAGE ...]

It updates and compiles every catalogue, starts one for each new language given, and lists what is still wrong.
"""

import io
import re
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import django
from babel.messages import Catalog, Message, mofile, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.conf import settings
from django.utils.translation import templatize

ROOT = Path(__file__).parent.parent
APPS = ("jobrunner", "media_jobs", "recommender", "wiki")
KEYWORDS = DEFAULT_KEYWORDS | {f"{name}_lazy": arguments for name, arguments in DEFAULT_KEYWORDS.items()}
KEYWORDS["gettext_noop"] = None
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sd%]|\{\w*\}|</?\w+[^>]*>")
TWO_CHOICES = re.compile(r"[\w ]+,[A-Z][\w ]*")  # For the filter `yesno`.
HEADER = "# Model-translated, and not reviewed by a native speaker."
HEADER_FIELDS = {
    "project": "Waypost",
    "version": "0",
    "last_translator": "Model-translated",
    "language_team": "Waypost",
    "msgid_bugs_address": "none",
}


def messages_of(app: str) -> Catalog:
    """Return every text that the app marks for translation."""
    catalog = Catalog()
    for path in _sources(app):
        code = path.read_text()
        if path.suffix != ".py":
            code = f"({templatize(code)})"  # In brackets, the template's indentation is no syntax error.
        for _line, text, comments, context in extract("python", io.BytesIO(code.encode()), KEYWORDS, ["Translators"]):
            catalog.add(text, auto_comments=comments, context=context)
    return catalog


def _sources(app: str) -> Iterator[Path]:
    yield from sorted((ROOT / app).rglob("*.py"))
    linked = {link.resolve() for link in (ROOT / app).rglob("*") if link.is_symlink()}
    for target in sorted(link for link in linked if link.is_relative_to(ROOT / "templates")):
        yield from sorted(path for path in (target, *target.rglob("*")) if path.is_file())


def po_file(app: str, locale: str) -> Path:
    return ROOT / app / "locale" / locale / "LC_MESSAGES" / "django.po"


def locales() -> list[str]:
    return sorted(folder.name for folder in (ROOT / "wiki" / "locale").glob("*"))


def translated(messages: Catalog, app: str, locale: str) -> Catalog:
    """Return these messages with the translations that the app's file has for them."""
    file = po_file(app, locale)
    if file.exists():
        catalog = pofile.read_po(io.BytesIO(file.read_bytes()))
    else:
        catalog = Catalog(locale, header_comment=HEADER, revision_date=datetime.now(UTC), fuzzy=False, **HEADER_FIELDS)
    catalog.update(messages, no_fuzzy_matching=True, update_creation_date=False)
    return catalog


def compiled(catalog: Catalog) -> bytes:
    mofile.write_mo(output := io.BytesIO(), catalog, use_fuzzy=False)
    return output.getvalue()


def faults(catalog: Catalog) -> Iterator[str]:
    for message in filter(lambda message: message.id, catalog):
        if message.fuzzy or not all(_forms(message.string)):
            yield f"{catalog.locale}: not translated: {message.id!r}"
        elif not _keeps_placeholders(message):
            yield f"{catalog.locale}: the placeholders or tags differ: {message.id!r}"


def _keeps_placeholders(message: Message) -> bool:
    """The singular may do without the number."""
    in_source = [set(PLACEHOLDER.findall(form)) for form in _forms(message.id)]
    if isinstance(message.id, str) and TWO_CHOICES.fullmatch(message.id) and str(message.string).count(",") != 1:
        return False
    return all(set(PLACEHOLDER.findall(form)) in in_source for form in _forms(message.string))


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if isinstance(text, str | None) else list(text)


def main(new_locales: list[str]) -> int:
    settings.configure()
    django.setup()
    found, wanted = [], sorted({*locales(), *new_locales})
    for app in APPS:
        messages = messages_of(app)
        for locale in wanted if len(messages) else ():
            catalog, file = translated(messages, app, locale), po_file(app, locale)
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("wb") as output:
                pofile.write_po(output, catalog, width=120, sort_output=True, ignore_obsolete=True)
            file.with_suffix(".mo").write_bytes(compiled(catalog))
            found += [f"{app}, {fault}" for fault in faults(catalog)]
    print(*found, sep="\n")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
