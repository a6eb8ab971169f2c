"""Text as index terms. Both databases are given the same terms, so both find the same things."""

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
PHRASE = re.compile(rf'["“”]([^"“”]+)["“”]|([{UNSPACED}]+|{LETTER}+)')
ACCENTS = re.compile("[\u0300-\u036f]")
LONGEST_TERM = 40
MOST_PHRASES = 12

_local = threading.local()


def _stemmer() -> Callable[[list[str]], list[str]]:
    if not hasattr(_local, "stem"):
        try:
            _local.stem = Stemmer.Stemmer(settings.LANGUAGE_CODE.partition("-")[0]).stemWords
        except KeyError:
            _local.stem = list
    return _local.stem


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())))


def words(text: str) -> list[str]:
    return [word[:LONGEST_TERM] for word in TERM.findall(fold(text))]


def stems(text: str) -> list[str]:
    return _stemmer()(words(text))


def title_terms(title: str) -> list[str]:
    """Whole words follow the stems, so that a word that is half typed finds its title."""
    stemmed = stems(title)
    return stemmed + [word for word in words(title) if word not in stemmed]


def phrases(query: str) -> list[list[str]]:
    """What must all be found: single terms, and runs of terms that are quoted or in an unspaced script."""
    found = (stems(quoted or bare) for quoted, bare in PHRASE.findall(fold(query)))
    return [terms for terms in found if terms][:MOST_PHRASES]
