"""CommonMark with GitHub's extensions, footnotes and `$maths$`."""

import re

import pyromark
from pyromark import Options

from wiki.markup import containers
from wiki.markup.references import EMBED, LINK

OWN_IMAGE = r"!\[[^\[\]`\n]{0,500}+\]\((?![/#])[^\s():`]{1,1000}+\)"
REFERENCE = re.compile(rf"(?<!\\)(?:!?{LINK}(?!\()|{EMBED}|{OWN_IMAGE})")
TASK = re.compile(r'<input disabled="" type="checkbox"( checked="")?/>')

parser = pyromark.Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
)


def to_html(text: str) -> str:
    return TASK.sub(lambda box: "☑" if box[1] else "☐", parser.html(containers.expand(text)))
