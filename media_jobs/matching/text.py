"""The forms in which titles and people's names are compared."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

ARTICLES = frozenset({"the", "a", "an", "le", "la", "les", "el", "los", "las", "il", "der", "die", "das"})
NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
ROMAN_NUMERALS = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi"
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
SPELLINGS = (
    {word: str(n) for row in (NUMBER_WORDS, ROMAN_NUMERALS, ORDINALS) for n, word in enumerate(row.split(), 1)}
    | {"versus": "vs", "doctor": "dr", "mister": "mr", "saint": "st", "brothers": "bros", "twenty": "20"}
    | dict.fromkeys(["and", "n", "part", "pt", "vol", "volume", "chapter", "episode"], "")
)
LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"})


@lru_cache(maxsize=20_000)
def words(text: str) -> tuple[str, ...]:
    """Split a text into words without case, accents or punctuation, in any script."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return tuple(re.findall(r"[^\W_]+", re.sub("['’`ʼ]", "", plain.casefold().translate(LETTERS))))


@dataclass(frozen=True)
class Title:
    letters: str  # As spelled.
    key: str  # With one spelling for numbers and abbreviations.
    bare: str  # The key, without a leading article.
    numbers: tuple[str, ...]

    def equals(self, other: "Title") -> bool:
        return bool(self.letters) and (self.letters == other.letters or self.key == other.key)


@lru_cache(maxsize=20_000)
def fold(title: str) -> Title:
    spelled = words(title)
    parts = [re.sub(r"^0*(\d+)(?:st|nd|rd|th)?$", r"\1", SPELLINGS.get(word, word)) for word in spelled]
    parts = list(filter(None, parts)) or list(spelled)
    rest = parts[1:] if len(parts) > 1 and parts[0] in ARTICLES else parts
    return Title("".join(spelled), "".join(parts), "".join(rest), tuple(re.findall(r"\d+", " ".join(parts))))


def names_person(text: str, creators: str) -> bool:
    """Whether "Herbert, F." or "Herbert" is among "Frank Herbert, Kevin J. Anderson", as "Brian Herbert" is not."""
    given = set(words(text)) - {"and", "the", "jr", "by", "et", "al", "dr"}
    if given and (given <= set(words(creators)) or fold(text).bare == fold(creators).bare) and max(map(len, given)) > 1:
        return True
    people = (words(re.sub(r"(?i)\b[js]r\b", "", person)) for person in re.split(r"[,;&|]| and ", creators))
    return any(
        name[-1] in given and any(_is_short_for(word, name[0]) for word in given - {name[-1]})
        for name in people
        if len(name) > 1
    )


def _is_short_for(one: str, other: str) -> bool:
    """Either way round: "F", "JRR" and "Tim" for "Frank", "John" and "Timothy"."""
    return one[:3] == other[:3] or (one[0] == other[0] and min(len(one), len(other)) < 4)


def query_of(text: str) -> str:
    """Words alone, since search engines give punctuation meanings of their own."""
    return " ".join(re.sub(r"(?<!\w)['’-]|['’-](?!\w)|[!-&(-,./:-@\[-`{-~·–—]", " ", text).split())
