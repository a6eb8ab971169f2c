"""Makes `wiki/messaging/emoji.json` from the npm package `emojibase-data`, which holds Unicode's and CLDR's data.

npm pack emojibase-data && python scripts/make_emoji.py emojibase-data-*.tgz
"""

import json
import sys
import tarfile
from pathlib import Path
from typing import Any

TARGET = Path(__file__).parents[1] / "wiki/messaging/emoji.json"
SHORT_NAME_SETS = ("iamcal", "github")  # Slack's names and GitHub's. Where they clash, the first wins.
SKIN_TONES = range(1, 6)
EMOJI_SELECTOR = "\ufe0f"


def main(package: str) -> None:
    with tarfile.open(package) as archive:

        def load(name: str) -> Any:
            return json.load(archive.extractfile(f"package/en/{name}.json"))

        groups = {group["order"]: group["message"].title() for group in load("messages")["groups"]}
        short_names = by_code([load(f"shortcodes/{name}") for name in SHORT_NAME_SETS])
        listed = [emoji for emoji in load("data") if "group" in emoji]
    categories: dict[str, list[str]] = {}
    for emoji in sorted(listed, key=lambda emoji: emoji["order"]):
        row = json.dumps(
            row_of(emoji, short_names.get(emoji["hexcode"], [])), ensure_ascii=False, separators=(",", ":")
        )
        categories.setdefault(groups[emoji["group"]], []).append(row)
    del categories["Components"]
    sections = [f'"{name}":[\n' + ",\n".join(rows) + "]" for name, rows in categories.items()]
    TARGET.write_text("{" + ",\n".join(sections) + "}\n", encoding="utf-8")


def by_code(sets: list[dict[str, str | list[str]]]) -> dict[str, list[str]]:
    code_of: dict[str, str] = {}
    for names_by_code in sets:
        for code, names in names_by_code.items():
            for name in [names] if isinstance(names, str) else names:
                code_of.setdefault(name.replace("-", "_") if name != "-1" else name, code)
    short_names: dict[str, list[str]] = {}
    for name, code in code_of.items():
        short_names.setdefault(code, []).append(name)
    return short_names


def row_of(emoji: dict[str, Any], short_names: list[str]) -> list:
    tones = [skin["emoji"] for skin in emoji.get("skins", []) if skin["tone"] in SKIN_TONES]
    # A character that is an emoji by default needs no selector after it.
    character = emoji["emoji"].removesuffix(EMOJI_SELECTOR) if emoji["type"] and emoji["text"] else emoji["emoji"]
    return [character, emoji["label"].lower(), " ".join(short_names), tones, " ".join(emoji.get("tags", []))]


if __name__ == "__main__":
    main(sys.argv[1])
