"""Gives a name its spaces back, whatever stood for them: dots, underscores, hyphens, %20 or capitals."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import unquote

from media_jobs.matching.marks import BRACKETS, DEBRIS, RUN_TOGETHER, YEAR

MOST_SPACES_IN_A_RUN = 2
CAMEL_CASE = re.compile(r"[a-z]{2}[A-Z][a-z]|[a-z]\d{4}")


def always(text: str, name: str) -> bool:
    return True


def has_spaces(text: str, name: str) -> bool:
    return " " in text


def has_no_spaces(text: str, name: str) -> bool:
    return " " not in text


def is_mostly_spaced(text: str, name: str) -> bool:
    return text.count(" ") >= text.count("_")


def is_all_brackets(text: str, name: str) -> bool:
    return "][" in text and not re.search(r"\w", BRACKETS.sub("", text))


def is_run_together(text: str, name: str) -> bool:
    if " " in name:
        return False
    return " " not in text or (text.count(" ") <= MOST_SPACES_IN_A_RUN and bool(CAMEL_CASE.search(text)))


class Rule(NamedTuple):
    """One replacement. `when` is given the text as earlier rules left it, and the name as it was at first."""

    purpose: str
    example: tuple[str, str]  # A name, and what all the rules together make of it. The tests check each.
    pattern: str | re.Pattern[str]
    replacement: str
    when: Callable[[str, str], bool] = always
    times: int = 0  # Zero replaces every match.


BEFORE_AN_EPISODE = r"(?i)(?<=[a-z])(?=s\d\d?e\d\d)"
BEFORE_A_CHINESE_EPISODE = r"(?<=\w)(?=第\d+[集話话季])"

# The rules apply in this order.
RULES = [
    Rule("Drop what programs add", ("Copy of Alien (2)", "Alien"), DEBRIS, ""),
    Rule(
        "Among spaces, an underscore parts fields",
        ("Blade Runner_Ridley Scott", "Blade Runner ~ Ridley Scott"),
        r"(?<=[^\W_])_(?=[^\W\d_]{3})",
        " ~ ",
        is_mostly_spaced,
    ),
    Rule("Other underscores are spaces", ("Blade_Runner", "Blade Runner"), "_", " "),
    Rule("Trim the ends", ("_blade-runner_", "blade runner"), r"\A\s+|(?<!\s)\s+\Z", ""),
    Rule("Part an episode from its show", ("The Wires01e02", "The Wire s01e02"), BEFORE_AN_EPISODE, " ", has_spaces),
    Rule("Do so in a dotted name too", ("The.Wires01e02", "The Wire s01e02"), BEFORE_AN_EPISODE, ".", has_no_spaces),
    Rule(
        "The second of several brackets is the title",
        ("[Group][Monster][08]", "[Group] Monster [08]"),
        r"\]\[(.*?)\]",
        r"] \1 ",
        is_all_brackets,
        times=1,
    ),
    Rule("Dots and pluses are spaces", ("Blade+Runner", "Blade Runner"), r"[.+]", " ", has_no_spaces),
    Rule("Failing those, hyphens are", ("blade-runner", "blade runner"), rf"(?<!{YEAR})-|-(?!\d)", " ", has_no_spaces),
    Rule("Capitals begin words", ("BladeRunner1982", "Blade Runner 1982"), RUN_TOGETHER, " ", is_run_together),
    Rule(
        "A dot between words is a space",
        ("Blade.Runner 1982", "Blade Runner 1982"),
        r"(?<=\w\w)\.(?=\w)|(?<=\w)(?<![ \[(]\d)\.(?=\w\w)",
        " ",
    ),
    Rule(
        "Chinese and Japanese leave no space", ("西游记第2季第1集", "西游记 第2季 第1集"), BEFORE_A_CHINESE_EPISODE, " "
    ),
]


def spaced(name: str) -> str:
    text = unicodedata.normalize("NFKC", unquote(name))  # Downloaders write forbidden characters in full width.
    for rule in RULES:
        if rule.when(text, name):
            text = re.sub(rule.pattern, rule.replacement, text, count=rule.times)
    return " ".join(text.split())
