"""The built-in `{{forms}}`. One that is not known stays as it was written."""

import re

from django.utils.translation import gettext as _

from wiki.markup.wikitext.blocks import apart, inline, link

DEEPEST = 6
INNERMOST = re.compile(r"\{\{((?:[^{}]++|\{(?!\{)|\}(?!\}))*+)\}\}")
ATTRIBUTE = re.compile(r"""\s*+(class|id|style)\s*+=\s*+(["'])([\w\s/#.;:%-]*+)\2\s?""")
NOTES = "\ufdd6"
SEE = ("main", "see", "see also", "related articles")
# Forms that only arrange their fields.
LAYOUTS = {
    "smallcaps": '<span class="small-caps">{0}</span>',
    "fraction": "<small>{0}/{1}</small>",
    "hatnote": "({0})",
    "lang": "{0} → {1}",
    "convert": "{0}{1}",
    "ipa": "(IPA {0})",
    "text": '<span class="blank">{1}</span>',
    "area": '<span class="blank">{1}</span>',
    "field": '<span class="blank">{0}</span>',
}
PUBLICATION = ("quote", "journal", "publisher", "location", "volume", "issue", "date", "year", "page", "pages")
IDENTIFIERS = ("doi", "isbn", "jstor", "oclc")


def expand(text: str) -> str:
    notes: list[str] = []
    for _depth in range(DEEPEST):
        before, text = text, INNERMOST.sub(lambda found: _form(found[1], notes), text)
        if text == before:
            break
    items = "".join(f'<li id="note-{number}">{note}</li>' for number, note in enumerate(notes, 1))
    above, _mark, below = text.partition(NOTES)
    listed = apart(f'<ol class="notes">{items}</ol>') if notes else ""
    # The places that a reader has lately been are on their home page.
    return (above + listed + below.replace(NOTES, "")).replace("[{recent_places}]", "")


def _form(inside: str, notes: list[str]) -> str:
    if found := ATTRIBUTE.match(inside):
        attribute, text = f'{found[1]}="{" ".join(found[3].split())}"', inside[found.end() :]
        return _block(attribute, text) if "\n\n" in text or text[:1] == "\n" else f"<span {attribute}>{text}</span>"
    name, _bar, rest = inside.partition("|")
    name, fields = name.strip().lower(), [field.strip() for field in rest.split("|")]
    if name in ("left", "center", "right"):
        return _block(f'class="align-{name}"', rest.lstrip(" "))
    if name in SEE:
        return apart(f'<p class="indent-1">(<a class="page">{" ".join(fields[0].split())}</a>)</p>')
    if name.startswith("cite"):
        notes.append(_citation(fields))
        return f'<sup class="footnote-reference"><a href="#note-{len(notes)}">{len(notes)}</a></sup>'
    if name.startswith("reflist"):
        return NOTES
    if name.startswith("search:"):
        return f'<a class="search">{rest.partition("placeholder:")[2].partition("|")[0] or _("Search")}</a>'
    family, _dash, code = name.partition("-")
    if family in LAYOUTS and rest:
        return LAYOUTS[family].format(*([code] if family == "lang" and code else []), *fields, "")
    return f"&#123;&#123;{inside}&#125;&#125;"


def _block(attribute: str, text: str) -> str:
    return apart(f"<div {attribute}>") + text + apart("</div>")


def _citation(fields: list[str]) -> str:
    pairs = (field.partition("=") for field in fields)
    given = {key.strip().lower(): " ".join(value.split()) for key, _equals, value in pairs}
    people = [
        given.get(f"author{n}") or f"{given.get(f'first{n}', '')} {given.get(f'last{n}', '')}".strip()
        for n in ("", *"12345")
    ]
    title, url = given.get("title", ""), given.get("url") or given.get("archiveurl")
    parts = [
        ", ".join(filter(None, people)),
        link(url, title) if url else title,
        *(given.get(key) for key in PUBLICATION),
        *(f"{key.upper()} {given[key]}" for key in IDENTIFIERS if given.get(key)),
        given.get("accessdate"),
    ]
    return inline(". ".join(filter(None, parts)))
