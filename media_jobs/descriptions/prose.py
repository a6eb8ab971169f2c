"""Tells writing that describes a work from the other text that files hold."""

import re
from collections.abc import Iterable

import pyromark

from wiki.markup.plain import words_of

SHORTEST_PROSE = 80  # Anything shorter is more often a label than a description.
LONGEST_OPENING = 600
LONGEST_WORD = 40
NOT_WORDS = re.compile(r"https?://\S+|www\.\S+|\b[\dA-F]{8,}\b")
ABOUT_THE_COPY = re.compile(
    r"(?i)^\W*(?:(?:ripped|encoded|transcoded|tagged|uploaded|digiti[sz]ed|scanned) (?:by|with|using)"
    r"|downloaded from|(?:converted|created|generated) (?:with|using))\b"
    r"|\b(?:exact ?audio ?copy|accuraterip|dbpoweramp|foobar2000|mp3tag|cuetools|cdparanoia|libflac|lavf\d+"
    r"|lame ?v?\d|\d+ ?kbps|(?-i:EAC|XLD|VBR))\b"
)
MARKDOWN = (
    pyromark.Options.ENABLE_YAML_STYLE_METADATA_BLOCKS
    | pyromark.Options.ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
    | pyromark.Options.ENABLE_TABLES
)


def best_note(notes: Iterable[str]) -> str:
    """The longest of a file's tags that is prose, and is not about how the copy was made."""
    return max((_prose(note) for note in notes if not ABOUT_THE_COPY.search(note)), key=len, default="")


def opening_of(content: str, *, is_markdown: bool) -> str:
    """The first paragraph that is prose."""
    content = re.split(r"\*\*\* ?START OF[^\n]*", content)[-1]  # Past Project Gutenberg's licence.
    content = re.sub(r"(?s)\A---\n[\w-]+:.*?\n(?:---|\.\.\.)(?:\n|\Z)", "", content)  # Past front matter.
    paragraphs: Iterable[str] = re.split(r"\n\s*\n", content)
    if is_markdown:
        blocks = pyromark.html(content, options=MARKDOWN).split("<p>")[1:]
        paragraphs = (words_of(block.partition("</p>")[0]) for block in blocks)
    return _shortened(next(filter(None, map(_prose, paragraphs)), ""))


def _shortened(passage: str) -> str:
    """Between words, in a script that puts spaces between them."""
    if len(passage) <= LONGEST_OPENING:
        return passage
    space = passage.rfind(" ", LONGEST_OPENING - LONGEST_WORD, LONGEST_OPENING)
    return f"{passage[: space if space > 0 else LONGEST_OPENING - 1]}…"


def _prose(passage: str) -> str:
    passage = " ".join(passage.split())
    words = " ".join(NOT_WORDS.sub("", passage).split())
    return passage if len(words) >= SHORTEST_PROSE and not re.fullmatch(r"[\dA-F ]+", words) else ""
