"""How what an advertiser types is matched with what a member searches for."""

import re
import unicodedata

from wiki.search.terms import TERM, UNSPACED, fold

SEPARATOR = re.compile(r"[,;，；、､،؛\n]")
# The terms of search, with the signs that tell C++, C# and .NET from c and net.
WORD = re.compile(rf"(?:(?<![^\s(\"])\.(?=[a-z]))?(?:{TERM.pattern})(?:(?<=[a-z0-9])[+#]++(?![a-z]))?")
UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")
LONGEST_QUERY = 100  # Words past this many characters draw no ad.
LONGEST_UNSPACED_WORD = 10


def split(text: str) -> list[str]:
    """The keywords as typed, each once."""
    typed = filter(None, (" ".join(part.split()) for part in SEPARATOR.split(text)))
    return list({key_of(keyword) or keyword: keyword for keyword in typed}.values())


def key_of(text: str) -> str:
    """What bids are filed under. Case, accents and punctuation between words do not count."""
    return " ".join(WORD.findall(fold(text)))


def is_matchable(keyword: str) -> bool:
    """Whether a keyword can match a search: it has words, and no symbols such as emoji that its key would lose."""
    lost = WORD.sub("", fold(keyword))
    return bool(key_of(keyword)) and not any(unicodedata.category(sign).startswith("S") for sign in lost)


def keys_in(query: str) -> set[str]:
    """The keys of a query's words. In a script with no spaces, any few characters in a row may be a word."""
    query = fold(query[:LONGEST_QUERY])
    pieces = {
        run[start : start + length]
        for run in UNSPACED_RUN.findall(query)
        for start in range(len(run))
        for length in range(1, LONGEST_UNSPACED_WORD + 1)
    }
    return {key_of(word) for word in [*query.split(), *WORD.findall(query), *pieces]}
