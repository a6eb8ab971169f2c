"""Emoji, from a file that `scripts/make_emoji.py` makes of Unicode's data."""

import json
import re
from functools import cache
from pathlib import Path

SHORT_NAME = r"(?<![\w:]):([a-z0-9_+-]{1,60}):(?!\w)|(?<=:):([a-z0-9_+-]{1,60}):"
EMOTICONS = {
    ":-)": "🙂", ":)": "🙂", ":-(": "🙁", ":(": "🙁", ";-)": "😉", ";)": "😉", ":-D": "😄", ":D": "😄",
    ":-P": "😛", ":P": "😛", ":-O": "😮", ":-|": "😐", ":-/": "😕", ":'(": "😢", "<3": "❤️",
}  # fmt: skip
SHORTCUT = re.compile(rf"{SHORT_NAME}|(?<!\S)(?:{'|'.join(map(re.escape, EMOTICONS))})(?![^\s.,!?])")
CATALOGUE = Path(__file__).with_name("emoji.json")


def replace(shortcut: re.Match[str]) -> str:
    name = shortcut[1] or shortcut[2]
    return _by_name().get(name.replace("-", "_"), shortcut[0]) if name else EMOTICONS[shortcut[0]]


@cache
def _by_name() -> dict[str, str]:
    by_name: dict[str, str] = {}
    for rows in json.loads(catalogue()).values():
        for character, _name, short_names, _tones, _keywords in rows:
            by_name |= {short_name.replace("-", "_"): character for short_name in short_names.split()}
    return by_name


def catalogue() -> bytes:
    """Return JSON that lists, by category, each emoji with its name, short names, skin tones and keywords."""
    return CATALOGUE.read_bytes()
