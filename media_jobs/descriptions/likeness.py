"""Whether an edited description still owes its source a credit."""

import re

from wiki.resources.descriptions import LABEL, summary

UNSPACED = "\u0e00-\u0eff\u3040-\u9fff"  # In Thai, Lao, Japanese and Chinese, each character counts as a word.
WORD = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")
PHRASES_IN_A_SENTENCE = 20


def draws_on(description: str, taken: str) -> bool:
    """It does while they share a long sentence's worth of phrases, or a third of those in the shorter text."""
    if not (gist := summary(taken)):
        return False
    if gist in description:
        return True
    ours, theirs = _phrases(description), _phrases(taken)
    shared = len(ours & theirs)
    return shared >= PHRASES_IN_A_SENTENCE or 0 < min(len(ours), len(theirs)) <= 3 * shared


def _phrases(description: str) -> set[tuple[str, str, str]]:
    words = WORD.findall(LABEL.sub("", description).casefold())
    return set(zip(words, words[1:], words[2:], strict=False))
