"""Expands templates, parameters and parser functions, as MediaWiki's preprocessor does."""

import re
from collections.abc import Callable
from functools import lru_cache
from html import escape
from urllib.parse import quote_plus

import mwparserfromhell
from mwparserfromhell.nodes import Argument, Node, Template
from mwparserfromhell.nodes.extras import Parameter
from mwparserfromhell.wikicode import Wikicode

from wiki.transfer.mediawiki.dump import TEMPLATE, Dump, Title

DEEPEST = 40  # As in MediaWiki.
MOST_CHARACTERS = 4_000_000  # Of all that is expanded for one page, which also bounds the time.
COST_OF_A_CALL = 100  # In characters.
HTML_TAGS = (
    "abbr|b|bdi|big|blockquote|br|caption|center|cite|code|dd|del|dfn|div|dl|dt|em|font|h[1-6]|hr|i|ins|kbd|li|mark|ol|p"
    "|q|s|samp|small|span|strike|strong|sub|sup|table|tbody|td|th|thead|time|tr|tt|u|ul|var|wbr"
)
COMMENT_OR_TAG = re.compile(
    rf"(?P<comment><!--)|<(?!(?:{HTML_TAGS}|noinclude|includeonly|onlyinclude)[\s/>])"
    r"(?P<name>[a-z][\w-]*+)(?P<attributes>\s[^<>]*?)?(?P<empty>/)?>",
    re.IGNORECASE,
)
MARK = re.compile("\ue000(\\d+)\ue001")
REDIRECT = re.compile(r"\s*#[^\W\d]{4,}\s*:?\s*\[\[([^\]|#]+)")  # The keyword differs by language.
ANGLE = "\ue002"  # Stands for "<", since to the preprocessor HTML tags are only text.
SILENT = {"displaytitle", "defaultsort", "#seo", "#set", "#css", "#vardefine", "int", "#language"}

Arguments = dict[str, str]
# Given an extension's tag by name, attributes and content, and the template's arguments, it returns HTML.
Extension = Callable[[str, str, str, Arguments], str]


class TooComplexError(Exception):
    """A page's templates go past the limits."""


class Expander:
    """Expands one version of one page. Extensions' tags become marks, whose HTML `unmarked` puts in."""

    def __init__(self, dump: Dump, title: Title, extension: Extension, complain: Callable[[str], None]) -> None:
        self.dump, self.title, self.extension, self.complain = dump, title, extension, complain
        self._marked: list[str] = []
        self._calling: list[Title] = []
        self._characters = 0

    def expand(self, text: str, arguments: Arguments | None = None, *, included: bool = False) -> str:
        pieces, tags = _without_extensions(text)
        code = _parsed(_visible_part(pieces, included).replace("<", ANGLE))
        expanded = self._code(code, arguments or {}).replace(ANGLE, "<")

        def extension(found: re.Match[str]) -> str:
            return self.mark(self.extension(*tags[int(found[1])], arguments or {}))

        return re.sub("\ue003(\\d+)\ue004", extension, expanded) if tags else expanded

    def mark(self, html: str) -> str:
        self._marked.append(self.unmarked(html))
        self._spend(len(self._marked[-1]))
        return f"\ue000{len(self._marked) - 1}\ue001"

    def unmarked(self, text: str) -> str:
        return MARK.sub(lambda found: self._marked[int(found[1])], text)

    def _spend(self, characters: int) -> None:
        self._characters += characters
        if self._characters > MOST_CHARACTERS:
            raise TooComplexError

    def _code(self, code: Wikicode | None, arguments: Arguments) -> str:
        return "".join(self._node(node, arguments) for node in code.nodes) if code else ""

    def _node(self, node: Node, arguments: Arguments) -> str:
        if isinstance(node, Template):
            text = self._call(node, arguments)
            self._spend(COST_OF_A_CALL + len(text))
            return f"\n{text}" if text.startswith(("{|", "*", "#", ":", ";")) and not self._calling else text
        if isinstance(node, Argument):
            name = self._code(node.name, arguments).strip()
            return arguments[name] if name in arguments else self._code(node.default, arguments)
        source, parts, done = str(node), [], 0
        for child in node.__children__() if "{{" in source else ():
            if "{{" in child and (start := source.find(str(child), done)) >= 0:
                parts += [source[done:start], self._code(child, arguments)]
                done = start + len(child)
        return "".join(parts) + source[done:]

    def _call(self, call: Template, arguments: Arguments) -> str:
        name = re.sub(r"(?i)^(safe)?subst:", "", self._code(call.name, arguments).strip())
        function, colon, first = name.partition(":")
        if name in (words := self._magic_words()):
            return words[name]
        if colon and (result := self._function(function.lower(), first.strip(), call.params, arguments)) is not None:
            return result
        if name.startswith("#"):
            self.complain(f"{function} is shown as code")
            return self.mark(f"<code>{escape(str(call).replace(ANGLE, '<'))}</code>")
        given = {}
        for parameter in call.params:
            value = self._code(parameter.value, arguments)
            given[self._code(parameter.name, arguments).strip()] = value.strip() if parameter.showkey else value
        return self._transclude(self.dump.title_of(name, TEMPLATE), given)

    def _transclude(self, title: Title, given: Arguments) -> str:
        if title in self.dump and (redirect := REDIRECT.match(self.dump.text(title))):
            title = self.dump.title_of(redirect[1])
        if title not in self.dump:
            self.complain(f"the template {title.name} is not in the dump, so only its arguments are shown")
            return " ".join(value.strip() for value in given.values())
        if title in self._calling or len(self._calling) >= DEEPEST:
            self.complain(f"the template {title.name} calls itself")
            return ""
        self._calling.append(title)
        try:
            return self.expand(self.dump.text(title), given, included=True)
        finally:
            self._calling.pop()

    def _magic_words(self) -> dict[str, str]:
        base, _, subpage = self.title.name.rpartition("/")
        return {
            "!": "|",
            "=": "=",
            "PAGENAME": self.title.name,
            "PAGENAMEE": quote_plus(self.title.name.replace(" ", "_")),
            "FULLPAGENAME": self.dump.full_name(self.title),
            "SUBPAGENAME": subpage,
            "BASEPAGENAME": base or subpage,
            "NAMESPACE": self.dump.namespaces.get(self.title.namespace, ""),
            "SITENAME": self.dump.site_name,
            "NUMBEROFARTICLES": "",
        }

    def _function(self, name: str, first: str, rest: list[Parameter], arguments: Arguments) -> str | None:
        """Return a parser function's result, or None if there is none such. Only the branch taken is expanded."""

        def branch(place: int) -> str:
            if place >= len(rest):
                return ""
            key = self._code(rest[place].name, arguments) + "=" if rest[place].showkey else ""
            return (key + self._code(rest[place].value, arguments)).strip()

        match name:
            case "#if":
                return branch(0 if first else 1)
            case "#ifeq":
                return branch(1 if _are_equal(first, branch(0)) else 2)
            case "#ifexist":
                return branch(0 if self.dump.title_of(first) in self.dump else 1)
            case "#switch":
                return self._switch(first, rest, arguments)
            case "#tag":
                return self.mark(self.extension(first.lower(), "", branch(0).replace(ANGLE, "<"), arguments))
        return "" if name in SILENT else TEXT_FUNCTIONS[name](first) if name in TEXT_FUNCTIONS else None

    def _switch(self, value: str, cases: list[Parameter], arguments: Arguments) -> str:
        default, has_matched = None, False
        for case in cases:
            label = self._code(case.name if case.showkey else case.value, arguments).strip()
            has_matched = has_matched or _are_equal(label, value)  # A case without a result falls through.
            if case.showkey and has_matched:
                return self._code(case.value, arguments).strip()
            if (case.showkey and label == "#default") or (not case.showkey and case is cases[-1]):
                default = case.value
        return self._code(default, arguments).strip()


TEXT_FUNCTIONS: dict[str, Callable[[str], str]] = {
    "lc": str.lower,
    "uc": str.upper,
    "ucfirst": lambda text: text[:1].upper() + text[1:],
    "lcfirst": lambda text: text[:1].lower() + text[1:],
    "urlencode": quote_plus,
    "anchorencode": str,
    "formatnum": str,
    "ns": str,
    "fullurl": lambda title: "//",  # The old wiki's address, which `rendering` drops.
    "localurl": lambda title: "//",
}


def _are_equal(one: str, other: str) -> bool:
    try:
        return float(one) == float(other)
    except ValueError:
        return one == other


@lru_cache(maxsize=256)
def _parsed(text: str) -> Wikicode:
    return mwparserfromhell.parse(text, skip_style_tags=True)


def _without_extensions(text: str) -> tuple[str, list[tuple[str, str, str]]]:
    """Drop comments, and number each extension's tag, whose content is not wikitext to the preprocessor."""
    tags: list[tuple[str, str, str]] = []
    parts, done, unclosed = [], 0, set()
    while found := COMMENT_OR_TAG.search(text, done):
        parts.append(text[done : found.start()])
        name, done = (found["name"] or "").lower(), found.end()
        if found["comment"]:
            end = text.find("-->", done)
            done = len(text) if end < 0 else end + len("-->")
            continue
        is_closable = not found["empty"] and name not in unclosed
        closing = re.compile(rf"</{re.escape(name)}\s*>", re.IGNORECASE).search(text, done) if is_closable else None
        if not closing and not found["empty"]:
            unclosed.add(name)
            parts.append(escape(found[0], quote=False))
            continue
        parts.append(f"\ue003{len(tags)}\ue004")
        tags.append((name, found["attributes"] or "", text[done : closing.start()] if closing else ""))
        done = closing.end() if closing else done
    return "".join(parts) + text[done:], tags


def _visible_part(text: str, included: bool) -> str:
    if included and "<onlyinclude>" in text:
        text = "".join(part.partition("</onlyinclude>")[0] for part in text.split("<onlyinclude>")[1:])
    hidden = "noinclude" if included else "includeonly"
    text = re.sub(rf"(?is)<{hidden}>.*?(?:</{hidden}>|\Z)", "", text)
    return re.sub(r"(?i)</?(?:noinclude|includeonly|onlyinclude) ?/?>", "", text)
