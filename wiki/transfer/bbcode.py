"""Turns the BBCode of a phpBB post into Markdown."""

import re
from html import escape, unescape

from wiki.transfer import html_pages

STORED_AS_XML = re.compile(r"<[rt]>.*</[rt]>", re.DOTALL)  # Since phpBB 3.2. Without its tags, it is what was typed.
OLD_SUFFIX = re.compile(r"(?::[uom])?:[a-z0-9]{5,8}\]")  # Before 3.2, each tag ended in the post's own id.
TAG = re.compile(
    r"\[(/?)(b|i|u|s|quote|code|url|email|img|list|\*|color|size|attachment)(?:[= ]([^\[\]]*))?\]", re.IGNORECASE
)
CONTAINERS = {"b": "b", "i": "i", "u": "u", "s": "s", "quote": "blockquote", "code": "pre", "list": "ul", "url": "a"}


def to_markdown(text: str) -> str:
    if STORED_AS_XML.fullmatch(text):
        text = re.sub(r"<[^<>]*>", "", text)
    first, *rest = TAG.split(unescape(OLD_SUFFIX.sub("]", text)))
    html, in_code, lists = [_text(first)], False, []
    for slash, name, option, following in zip(*[iter(rest)] * 4, strict=True):
        name = name.lower()
        if in_code and (slash, name) != ("/", "code"):
            html.append(escape(f"[{slash}{name}{'=' + option if option else ''}]{following}"))
            continue
        in_code = name == "code" and not slash
        if name == "list" and not slash:
            lists.append("ol" if option else "ul")
            html.append(f"<{lists[-1]}>")
        elif name == "list":
            html.append(f"</{lists.pop()}>" if lists else "")
        else:
            html.append(_tag(slash, name, option or "", following))
        html.append(
            escape(following) if in_code else _text(following.strip("\n") if name in ("list", "*") else following)
        )
    return html_pages.to_markdown("".join(html))


def _tag(slash: str, name: str, option: str, following: str) -> str:
    element = "a" if name == "img" else CONTAINERS.get(name)
    if name == "*":
        return "" if slash else "<li>"
    if slash or not element:
        return f"</{element}>" if element else ""
    if element == "a":
        return f'<a href="{escape(option.strip(chr(34)) or following.strip())}">'
    speaker = re.sub(r"\w+=\S+", "", option).strip(' "') if name == "quote" else ""
    return f"<{element}>" + (f"<p><b>{escape(speaker)}</b></p>" if speaker else "")


def _text(text: str) -> str:
    return re.sub(r"\n{2,}", "<p></p>", escape(text)).replace("\n", "<br>")
