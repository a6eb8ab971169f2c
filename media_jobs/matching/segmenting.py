"""Spaces for a name that has none. Titles are compared without them, but a search engine needs its words."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

RUN = re.compile(r"\b[a-z\d]{6,100}\b")
MOST_WORDS = 3  # Whoever wrote more has used spaces.


def segmented(text: str) -> str:
    """Part a name such as "judgingamy" into "judging amy". Only English words are known."""
    if len(text.split()) > MOST_WORDS or not (text[1:].islower() or text.isupper()):
        return text
    return RUN.sub(lambda run: " ".join(map(_parted, re.findall(r"\d+|\D+", run[0]))), text.lower())


def _parted(letters: str) -> str:
    if letters.isdigit() or letters in _dictionary().words:
        return letters
    return str(_dictionary().word_segmentation(letters).segmented_string)


@cache
def _dictionary() -> Any:
    from symspellpy import SymSpell  # 12 MB, and most names do without.

    dictionary = SymSpell(max_dictionary_edit_distance=0, prefix_length=1)
    dictionary.load_dictionary(str(files("symspellpy") / "frequency_dictionary_en_82_765.txt"), 0, 1, encoding="utf-8")
    return dictionary
