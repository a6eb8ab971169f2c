"""Splits text into words and stems, the same way for the index and for queries."""

import re
import threading
import unicodedata
from collections.abc import Callable

import Stemmer
from django.conf import settings

# Scripts written without spaces. Each character is a term, and a query asks for them side by side.
UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Burmese, Khmer
    "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003134f"  # Kana, Han, Hangul
)
LETTER = rf"(?:[^\W_{UNSPACED}]|[\u0900-\u0963\u0966-\u0dff])"  # Indic vowel signs are part of their word.
TERM = re.compile(rf"[{UNSPACED}]|{LETTER}+")
ASCII_TERM = re.compile("[a-z0-9]+")
ACCENTS = re.compile("[\u0300-\u036f]")
LONGEST_TERM = 40

_local = threading.local()


def language() -> str:
    return settings.LANGUAGE_CODE.partition("-")[0]


def _stemmer() -> Callable[[list[str]], list[str]]:
    if not hasattr(_local, "stem"):
        try:
            _local.stem = Stemmer.Stemmer(language()).stemWords
        except KeyError:
            _local.stem = list
    return _local.stem


def fold(text: str) -> str:
    """Return the text without case or accents."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())))


def words(text: str) -> list[str]:
    folded = fold(text)
    return [word[:LONGEST_TERM] for word in (ASCII_TERM if folded.isascii() else TERM).findall(folded)]


def stems(of_words: list[str]) -> list[str]:
    return _stemmer()(of_words)


def stem(word: str) -> str:
    return stems([word])[0]
