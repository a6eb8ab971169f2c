"""Works on the text between the tags of sanitised HTML: puts links and embeds back, and applies text rules."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from html import escape, unescape
from mimetypes import guess_type
from typing import NamedTuple
from urllib.parse import unquote

from django.utils.html import conditional_escape
from django.utils.safestring import SafeString, mark_safe

from wiki.markup import links, references
from wiki.markup.references import MARK
from wiki.markup.resolver import Resolver

TAG = re.compile(r"(<[^>]*+>)")  # The sanitiser escapes every other angle bracket, even in attributes.
LITERAL = re.compile(r'<(code|a|span(?= class="math))\b')
BARE_URL = re.compile(r"""\bhttps?://(?:[^\s<>"()。，、）]|\([^\s<>"()]{0,200}+\)){1,2000}(?<![.,;:!?'*])""")
NAMED_BY_TEXT = re.compile(r'<a class="(page|search)"[^<>]*+>([^<]*+)</a>')
OWN_PATH = r'(?![/#])[^":?#]{1,1000}+'
OWN_IMAGE = re.compile(rf'<img (?=[^<>]*?\bsrc="({OWN_PATH})")(?:[^<>]*?\balt="([^"]*+)")?(?:[^"<>]|"[^"]*+")*+>')
OWN_FILE = re.compile(rf'<a href="({OWN_PATH})"[^<>]*+>([^<\ufdd0]++)</a>')
REMOTE_IMAGE = re.compile(
    r'<img (?=[^<>]*?\bsrc="(https?://[^"]*+)")(?:[^<>]*?\balt="([^"]*+)")?(?:[^"<>]|"[^"]*+")*+>'
)


class TextRule(NamedTuple):
    """What `replace` returns stands for the match. It is escaped unless it is marked safe."""

    pattern: re.Pattern[str]
    replace: Callable[[re.Match[str]], str]


_registered: list[TextRule] = []
_link_urls = TextRule(BARE_URL, lambda url: mark_safe(links.external(url[0], url[0])))


def add_text_rule(pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str]) -> None:
    """Transform plain text everywhere outside code, maths, links and URLs."""
    _registered.append(TextRule(pattern, replace))


def render_plain(text: str) -> SafeString:
    """Return text exactly as it was typed, but for its links and the registered rules, such as emoji."""
    return mark_safe(_apply([_link_urls, *_registered], text).replace("\n", "<br>"))


def fill_in(html: str, lifted: list[str], resolver: Resolver, own_rules: Sequence[TextRule]) -> str:
    rules = [_link_urls, *own_rules, *_registered]

    def source(mark: re.Match[str]) -> str:
        """A mark forged from entities must not vanish, or it could hide inside "javascript:"."""
        return lifted[int(mark[1])] if int(mark[1]) < len(lifted) else "\ufffd"

    def as_written(html: str) -> str:
        return MARK.sub(lambda mark: escape(source(mark)), html) if "\ufdd0" in html else html

    def named_by_text(found: re.Match[str]) -> str:
        if found[1] == "search":
            return f'<a class="button" href="{escape(resolver.search_address())}">{found[2]}</a>'
        return found[2] if MARK.search(found[2]) else lift(f"[[{found[2]}]]")

    def own_file(form: str, found: re.Match[str]) -> str:
        """An ordinary image or link whose address is a file's name means one of the page's files."""
        path, label = unquote(unescape(found[1])).removeprefix("./"), unescape(found[2] or "")
        if MARK.search(found[0]) or (form == "link" and guess_type(path)[0] in (None, "text/html")):
            return found[0]
        return lift(references.embed_for(path, label, form))

    def lift(reference: str) -> str:
        lifted.append(reference)
        return f"\ufdd0{len(lifted) - 1}\ufdd1"

    html = OWN_IMAGE.sub(partial(own_file, "nolink"), OWN_FILE.sub(partial(own_file, "link"), html))
    parts = TAG.split(NAMED_BY_TEXT.sub(named_by_text, html))
    prose, marked = [], []
    for place, within in _text_runs(parts):
        if within in ("code", "span"):
            parts[place] = as_written(parts[place])
        elif "\ufdd0" in parts[place]:
            marked.append((place, within))
        elif not within:
            prose.append(place)
    sources = dict.fromkeys(source(mark) for place, _ in marked for mark in MARK.finditer(parts[place]))
    built = links.build({text: references.parse(text) for text in sources if text != "\ufffd"}, resolver)

    @cache
    def transformed(run: str) -> str:
        return _apply(rules, _plain(run))

    for place in prose:
        parts[place] = transformed(parts[place])
    for place, within in marked:
        pieces = MARK.split(parts[place])
        pieces[::2] = pieces[::2] if within else map(transformed, pieces[::2])
        pieces[1::2] = [built(lifted[int(n)]) if int(n) < len(lifted) else "" for n in pieces[1::2]]
        parts[place] = "".join(pieces)
    if lifted:
        parts[1::2] = map(as_written, parts[1::2])
    return REMOTE_IMAGE.sub(_link_to_image, "".join(parts))


def _plain(run: str) -> str:
    """The sanitiser writes only these four entities, and `html.unescape` is many times slower."""
    return run.replace("&lt;", "<").replace("&gt;", ">").replace("&nbsp;", "\xa0").replace("&amp;", "&")


def _text_runs(parts: list[str]) -> Iterator[tuple[int, str]]:
    """The place of each run of text, and the innermost code, maths or link element that it is in."""
    within = [""]
    for place in range(0, len(parts), 2):
        tag = parts[place - 1] if place else ""
        if literal := LITERAL.match(tag):
            within.append(literal[1])
        elif within[-1] and tag == f"</{within[-1]}>":
            within.pop()
        if parts[place].strip():
            yield place, within[-1]


def _apply(rules: Sequence[TextRule], text: str) -> str:
    if not rules or not text:
        return escape(text, quote=False)
    html, done = [], 0
    for found in rules[0].pattern.finditer(text):
        html += [_apply(rules[1:], text[done : found.start()]), conditional_escape(rules[0].replace(found))]
        done = found.end()
    return "".join([*html, _apply(rules[1:], text[done:])])


def _link_to_image(image: re.Match[str]) -> str:
    """Showing another site's picture would tell that site who is reading."""
    return links.external(unescape(image[1]), unescape(image[2] or image[1]))
