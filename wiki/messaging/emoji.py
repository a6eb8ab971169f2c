"""Emoji, from the `emoji-data-python` package, which is loaded when first needed."""

import json
import re
from functools import cache

SHORT_NAME = r"(?<![\w:]):([a-z0-9_+-]{1,60}):(?!\w)|(?<=:):([a-z0-9_+-]{1,60}):"
EMOTICONS = {
    ":-)": "🙂", ":)": "🙂", ":-(": "🙁", ":(": "🙁", ";-)": "😉", ";)": "😉", ":-D": "😄", ":D": "😄",
    ":-P": "😛", ":P": "😛", ":-O": "😮", ":-|": "😐", ":-/": "😕", ":'(": "😢", "<3": "❤️",
}  # fmt: skip
SHORTCUT = re.compile(rf"{SHORT_NAME}|(?<!\S)(?:{'|'.join(map(re.escape, EMOTICONS))})(?![^\s.,!?])")
TONES = ("1F3FB", "1F3FC", "1F3FD", "1F3FE", "1F3FF")


def replace(shortcut: re.Match[str]) -> str:
    name = shortcut[1] or shortcut[2]
    return _by_name().get(name.replace("-", "_"), shortcut[0]) if name else EMOTICONS[shortcut[0]]


@cache
def _by_name() -> dict[str, str]:
    from emoji_data_python import emoji_data

    return {name.replace("-", "_"): emoji.char for emoji in emoji_data for name in emoji.short_names}


@cache
def catalogue() -> bytes:
    """For the picker: by category, each emoji with its name, its search words and its skin tones."""
    from emoji_data_python import emoji_data

    categories: dict[str, list] = {}
    for emoji in sorted(emoji_data, key=lambda emoji: emoji.sort_order):
        variations = emoji.skin_variations or {}
        tones = [
            variant.char for tone in TONES if (variant := variations.get(tone) or variations.get(f"{tone}-{tone}"))
        ]
        row = [emoji.char, (emoji.name or emoji.short_name).lower(), " ".join(emoji.short_names), tones]
        categories.setdefault(emoji.category, []).append(row)
    categories.pop("Component")
    return json.dumps(categories, ensure_ascii=False, separators=(",", ":")).encode()
