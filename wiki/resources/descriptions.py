"""A description is plain text, in which a line like `= Plot =` labels the lines below it."""

import re

LABEL = re.compile(r"^= (.+) =$", re.MULTILINE)


def sections(description: str) -> list[tuple[str, list[str]]]:
    parts = ["", *LABEL.split(description)]
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return [(label, [line for line in text.splitlines() if line.strip()]) for label, text in pairs if text.strip()]


def summary(description: str) -> str:
    """The longest line, which is the plot or abstract wherever there is one."""
    return max(LABEL.sub("", description).splitlines(), key=len, default="")
