"""Splits a text into terms. It needs no NumPy, so a web process may use it."""

import re
import unicodedata
from collections.abc import Callable

import regex
import Stemmer
import stopwordsiso

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
WORD = regex.compile(rf"([{UNSPACED}]+)|([[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED}]]+)", regex.V1)
PLAIN_WORD = re.compile(r"[a-z0-9]+")

# The English list of `stopwordsiso` also holds subjects, such as "computer", "web" and "research".
ENGLISH_STOP_WORDS = """
    a an the this that these those some any each every all both either neither no none such other others another own
    same much many more most few less least several enough lot lots one two first last next
    i me my mine myself we us our ours ourselves you your yours yourself he him his himself she her hers herself it its
    itself they them their theirs themselves who whom whose which what whatever
    someone somebody something anyone anybody anything everyone everybody everything nobody nothing
    about above across after against along among around at before behind below beside between beyond by down during
    except for from in inside into near of off on onto out outside over per since through to toward towards under until
    up upon via with within without
    and but or nor so yet if unless because although though while whether than as when where why how then there here
    am is are was were be been being have has had having do does did doing done
    can cannot could may might must shall should will would
    aren couldn didn doesn don hadn hasn haven isn shouldn wasn weren won wouldn d ll m re s t ve
    not yes also too very quite rather really just only even still already again ever never always often sometimes now
    almost perhaps maybe probably actually however therefore thus else etc instead anyway well back away
    get gets got getting go goes going went make makes made take takes say says said see seem seems know think want
    like let use used using need try tried thing things way please thanks thank hi hello
"""


def stop_words(language: str) -> set[str]:
    return set(ENGLISH_STOP_WORDS.split()) if language == "en" else stopwordsiso.stopwords(language)


def analyser(language: str, stem: bool) -> Callable[[str], list[str]]:
    """Return a function from text to terms. Scripts without spaces give pairs of characters."""
    language = language.partition("-")[0].lower()
    stop = stop_words(language)
    try:
        stemmed = Stemmer.Stemmer(language, 0).stemWord if stem else str
    except KeyError:  # A language with no stemmer keeps whole words.
        stemmed = str

    def terms(text: str) -> list[str]:
        if text.isascii():
            return [stemmed(word) for word in PLAIN_WORD.findall(text.lower()) if word not in stop]
        found = []
        for run, word in WORD.findall(unicodedata.normalize("NFKC", text).casefold()):
            if run:
                found += [run[start : start + 2] for start in range(max(1, len(run) - 1))]
            elif word not in stop:
                found.append(stemmed(word))
        return found

    return terms
