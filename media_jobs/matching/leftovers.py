"""Where a title lies in a longer name, and whether the words left over could make another title of it.

"for iPad" leaves "Storks" the film that it was, and "Messiah" does not leave "Dune" the same book. No list holds all
that people add, so a leftover is judged by how it is joined to the title, and by how unmistakable the title is.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import groupby

from media_jobs.matching.marks import YEAR
from media_jobs.matching.text import fold, words
from media_jobs.matching.vocabulary import COUNTING, JOINING, Sort, Words, words_of


class Join(Enum):
    """How unknown words are joined to a title, and what that costs with and without a remark such as "copy" in them."""

    RUNS_ON = 42, 42, "Hard Rain Falling"
    RIVAL = 21, 30, "Hard Rain - Jane Doe"  # Of another author's book.
    SUBTITLE = 21, 26, "Hard Rain - Falling"
    SENTENCE = 20, 24, "Hard Rain falling"
    ASIDE = 16, 21, "Hard Rain - falling"
    EXPECTED = 16, 20, "Mikael Salomon - Hard Rain"  # A film's director, or an episode's title after its show's.
    SHOUTED = 14, 17, "Hard Rain FALLING"

    def __init__(self, with_remark: int, without_remark: int, example: str) -> None:
        self.with_remark, self.without_remark, self.example = with_remark, without_remark, example


# What a leftover of known words costs.
ONLY_TAGS = 8  # "Hard Rain DVDRip"
ONLY_REMARKS = 10  # "Hard Rain - final copy"
ONE_REMARK_RUNS_ON = 18  # "Hard Rain Movie"
ANOTHER_WORK = 50  # "Hard Rain 2" and "Hard Rain review"

# What speaks for the title, and is taken off the cost of a join.
LONG_WORD = 2  # "Casablanca"
TWO_WORDS = 3  # "Hard Rain"
LONG_TITLE = 8  # "The Silence of the Lambs"
SAME_CREATOR = 13  # "Barry Eisler - Hard Rain - Falling"
SAME_YEAR = 22  # "Hard Rain - Falling (1998)"
MAY_BE_PERSONAL = -4  # A file that is not among works of one kind.
LENGTHS = ((3, 11, LONG_TITLE), (2, 6, TWO_WORDS), (1, 7, LONG_WORD))  # The fewest words and letters that earn each.


@dataclass(frozen=True)
class Setting:
    """What else is known where a title was found."""

    year: int | None = None  # The work's.
    same_year: bool = False
    creator: str = ""  # The work's, if the name agrees.
    lacks_creator: bool = False  # The name does not credit the work's, so a person beside the title may be a rival.
    is_shelved: bool = True  # Among works of one kind, and so less likely to be a home video or a letter.
    name_may_precede: bool = False
    episode_may_follow: bool = False


@dataclass(frozen=True)
class Leftover:
    words: Words  # The nearest to the title first.
    follows: bool
    touches: bool


@dataclass(frozen=True)
class Span:
    before: Words
    title: Words
    after: Words

    def cost(self, setting: Setting) -> int:
        """Return the cost of reading the name as this title, which is the cost of its most doubtful leftover."""
        if self._is_among_tags or self._is_numbered:
            return ANOTHER_WORK
        return max([ONLY_TAGS, *(self._cost_of(leftover, setting) for leftover in self._leftovers(setting))])

    def phrases(self) -> Iterator[str]:
        """The telling words of each field around the title. One may name its creator."""
        for side in (self.before, self.after):
            for _, field in groupby(side, lambda word: word.field):
                yield " ".join(word.text for word in field if word.is_telling)

    @property
    def _is_among_tags(self) -> bool:
        """Whether the title lies among tags, as "Sparks" and "1" do in "Alien 1080p AAC5 1-SPARKS"."""
        earlier = next((word for word in self.before if word.is_telling and len(word.letters) > 3), None)
        after_a_tag = earlier and any(word.sort is Sort.TAG and word.start > earlier.start for word in self.before)
        return bool(after_a_tag or (self.before and not any(word.is_telling for word in self.title)))

    @property
    def _is_numbered(self) -> bool:
        word = next((word for word in self.after if word.letters not in COUNTING), None)
        return bool(word and word.sort is Sort.NUMBER and not re.fullmatch(rf"{YEAR}|\d\d+th", word.letters))

    def _leftovers(self, setting: Setting) -> Iterator[Leftover]:
        """The runs of words between punctuation, the creator and the year."""
        explained = {*words(setting.creator), str(setting.year)}
        sides = {False: (self.title[0], self.before[::-1]), True: (self.title[-1], _up_to_tags(self.after))}
        for follows, (edge, side) in sides.items():
            runs = groupby(side, lambda word: None if word.letters in explained else word.field)
            for place, (field, run) in enumerate(runs):
                if field is not None:
                    yield Leftover(tuple(run), follows, touches=place == 0 and field == edge.field)

    def _cost_of(self, leftover: Leftover, setting: Setting) -> int:
        sorts = [word.sort for word in leftover.words if word.sort is not Sort.JOINING]
        if Sort.OTHER_MATTER in sorts or re.fullmatch(YEAR, leftover.words[0].text):
            return ANOTHER_WORK
        if set(sorts) == {Sort.TAG}:
            return ONLY_TAGS
        join, has_remark = self._join_of(leftover, setting), Sort.REMARK in sorts or Sort.TAG in sorts
        if has_remark and Sort.PLAIN not in sorts:
            return ONE_REMARK_RUNS_ON if join is Join.RUNS_ON and len(sorts) == 1 else ONLY_REMARKS
        if Sort.PLAIN not in sorts and (not leftover.touches or (not sorts and join is not Join.RUNS_ON)):
            return ONLY_REMARKS  # "3 - Title" and "Title new"
        cost = join.with_remark if has_remark else join.without_remark
        return max(ONLY_REMARKS, cost - self._support(leftover, setting))

    def _join_of(self, leftover: Leftover, setting: Setting) -> Join:
        nearest = next((word for word in leftover.words if word.sort is not Sort.JOINING), leftover.words[0])
        style = next((word.text for word in reversed(self.title) if word.text[0].isalpha()), "")
        if nearest.text.isupper() and len(nearest.text) > 1 and style != style.upper():
            return Join.SHOUTED
        if nearest.text.islower() and style != style.lower() and (leftover.follows or nearest.letters not in JOINING):
            return Join.SENTENCE if leftover.touches else Join.ASIDE
        if leftover.follows and leftover.words[0].text == "by" and len(leftover.words) > 2:
            is_expected = setting.name_may_precede
        elif leftover.touches:
            return Join.RUNS_ON
        else:
            is_expected = setting.episode_may_follow if leftover.follows else setting.name_may_precede
        if is_expected:
            return Join.EXPECTED
        return Join.RIVAL if setting.lacks_creator else Join.SUBTITLE

    def _support(self, leftover: Leftover, setting: Setting) -> int:
        size = self._support_of_length()
        # A sequel has the same creator, and "and the Lost City" may be of the same year.
        by_creator = bool(setting.creator) and not leftover.touches
        by_year = setting.same_year and (not leftover.touches or (size and leftover.words[0].letters not in JOINING))
        if by_year:
            return size + SAME_YEAR
        if by_creator:
            return size + SAME_CREATOR
        return size if setting.is_shelved else size + MAY_BE_PERSONAL

    def _support_of_length(self) -> int:
        letters = sum(len(word.letters) for word in self.title)
        for fewest_words, fewest_letters, support in LENGTHS:
            if len(self.title) >= fewest_words and letters >= fewest_letters:
                return support
        return 0


def _up_to_tags(after: Words) -> Words:
    """Where tags come before any telling word, the title has ended, and nothing beyond them counts."""
    place = next((place for place, word in enumerate(after) if word.is_telling or word.sort is Sort.TAG), None)
    if place is None or after[place].is_telling:
        return after
    return tuple(word for word in after[:place] if word.sort is not Sort.JOINING)


def spans(title: str, name: str) -> Iterator[Span]:
    """Wherever whole words of the name spell the title, however they are spaced."""
    wanted = fold(title)
    if wanted.letters in fold(name).letters or wanted.key in fold(name).key:
        found = words_of(name)
        for start in range(len(found)):
            for end in range(start + 1, min(len(found), start + 2 * len(words(title)) + 2) + 1):
                if fold(_text(name, found[start:end])).equals(wanted):
                    yield Span(found[:start], found[start:end], found[end:])


def trimmed(name: str) -> Iterator[tuple[str, int]]:
    """What may be the title before any candidate is known, and its cost: cut at a tag, a remark or a new case."""
    found = words_of(name)
    telling = [place for place, word in enumerate(found) if word.is_telling]
    if not telling:
        return
    first = telling[0]
    start = max((place + 1 for place in range(first) if found[place].sort in (Sort.TAG, Sort.REMARK)), default=0)
    tag = next((place for place in range(first, len(found)) if found[place].sort is Sort.TAG), len(found))
    last = max(place for place in telling if place < tag)
    remark = next((place for place in range(last + 1, tag) if found[place].sort is not Sort.NUMBER), tag)
    style = found[first].text.istitle()
    change = next((place for place in telling[1:] if place < tag and found[place].text.istitle() != style), tag)
    for begin, end in dict.fromkeys([(0, tag), (start, remark), (0, remark), (start, change)]):
        while found[end - 1].sort is Sort.JOINING:
            end -= 1
        if end - begin < len(found):
            yield _text(name, found[begin:end]), Span(found[:begin], found[begin:end], found[end:]).cost(Setting())


def _text(name: str, run: Words) -> str:
    return name[run[0].start : run[-1].start + len(run[-1].text)]
