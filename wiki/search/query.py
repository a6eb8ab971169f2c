"""Ranks by BM25 over any of a query's words. Results that have all of them come first."""

from itertools import pairwise
from typing import NamedTuple

from tantivy import Occur, Query

from wiki.core.types import Reader
from wiki.groups.models import Group
from wiki.search import feedback, index, interim, spelling, store, terms
from wiki.search.finder import Finder, Hit, all_of, any_of, phrase, readable, term, unscored
from wiki.search.parsing import Part, parts_of

MOST_RESULTS = 200
MOST_SUGGESTIONS, MOST_SIMILAR = 8, 5
TITLE_WEIGHT = 0.3  # Beyond the title's part in the text.
STOP_WORD_WEIGHT = 0.7
NEARNESS_WEIGHT, NEARNESS_SLOP = 0.2, 2  # For two words of the query that stand this close in the text.
INFIX_SCORE = 0.1  # A word that is found only inside a longer one ranks last.
SHORTEST_INFIX, SHORTEST_HALF = 3, 2
KEYWORDS = 3  # A query of more words is a question, whose words are not split or sought inside others.
MOST_CORRECTIONS = 5


class Answer(NamedTuple):
    hits: list[Hit]
    query: str  # What was searched for.
    is_corrected: bool = False


def search(user: Reader, query: str, kind: str = "", group: Group | None = None, *, exact: bool = False) -> Answer:
    """Find what the user may read, best first, with one hit for each thread. Unless `exact`, typos are corrected."""
    if not (parts := parts_of(query)):
        return Answer([], query)
    index.make_current()
    finder = Finder(user, kind, group)
    is_complete = store.is_complete()
    corrected = _corrected(query, parts, Finder(user)) if is_complete and not exact else ""
    hits = _ranked(parts_of(corrected) if corrected else parts, finder)
    if not is_complete:
        hits += interim.scan(user, parts, kind, group)
    return Answer(readable(user, hits)[:MOST_RESULTS], corrected or query, bool(corrected))


def suggest(user: Reader, typed: str) -> list[Hit]:
    """Find the titles that go on from what has been typed so far."""
    *done, last = terms.words(typed) or [""]
    if not last:
        return []
    index.make_current()
    begun = any_of(Query.regex_query(store.SCHEMA, "title_words", f"{last}.*"), term("title_stems", terms.stem(last)))
    query = all_of(begun, *(term("title_stems", stem) for stem in terms.stems(done)))
    return readable(user, Finder(user).best(query, 3 * MOST_SUGGESTIONS))[:MOST_SUGGESTIONS]


def similar(user: Reader, title: str) -> list[Hit]:
    """Find the threads and pages whose titles have at least half the telling words of a new one."""
    stems = {terms.stem(word) for part in parts_of(title) if not part.is_stop_word for word in part.words}
    if not stems:
        return []
    index.make_current()
    shared = Query.boolean_query([(Occur.Should, term("title_stems", stem)) for stem in stems], (len(stems) + 1) // 2)
    query = shared.and_must_not_match(Query.term_query(store.SCHEMA, "kind", "resource", index_option="basic"))
    return readable(user, Finder(user).best(query, 3 * MOST_SIMILAR))[:MOST_SIMILAR]


def _ranked(parts: list[Part], finder: Finder) -> list[Hit]:
    telling = {place: part for place, part in enumerate(parts) if not part.is_stop_word}
    matches = {place: _match(parts, place, finder) for place in telling}
    stop_words = [term("stems", terms.stem(part.words[0])) for part in parts if part.is_stop_word]
    bonuses = _bonuses(parts) + [Query.boost_query(word, STOP_WORD_WEIGHT) for word in stop_words]
    quoted = [unscored(matches[place]) for place, part in telling.items() if part.is_quoted]
    with_any = all_of(any_of(*matches.values()), *quoted)
    with_all = all_of(*matches.values())

    # Each tier is listed before the next.
    tiers = [with_all, with_any]
    if len(telling) > KEYWORDS:
        bonuses += feedback.lent_terms(_with_bonuses(with_any, bonuses), len(telling), finder)
    else:
        tiers.insert(1, all_of(*(any_of(matches[place], _inside(part)) for place, part in telling.items())))
    if quoted and stop_words and len(telling) > len(quoted):  # A sentence that only mentions a phrase.
        tiers.append(any_of(*matches.values()))
    hits: list[Hit] = []
    for tier in tiers:
        if len(set(hits)) < MOST_RESULTS:
            hits += finder.best(_with_bonuses(tier, bonuses), MOST_RESULTS)
    return hits


def _with_bonuses(required: Query, bonuses: list[Query]) -> Query:
    return Query.boolean_query([(Occur.Must, required), *((Occur.Should, bonus) for bonus in bonuses)])


def _match(parts: list[Part], place: int, finder: Finder) -> Query:
    """Match one part of a query: as it is, run together with a neighbour, or split in two."""
    part = parts[place]
    if not part.is_word:
        return phrase("words", list(part.words))
    word = part.words[0]
    pairs = pairwise(parts[max(place - 1, 0) : place + 2])
    joined = [first.words[0] + second.words[0] for first, second in pairs if first.is_word and second.is_word]
    spellings = [
        term("stems", stem) for stem in terms.stems([word, *joined]) if finder.searcher.doc_freq("stems", stem)
    ]
    if sum(not other.is_stop_word for other in parts) <= KEYWORDS:
        halves = ([word[:cut], word[cut:]] for cut in range(SHORTEST_HALF, len(word) - SHORTEST_HALF + 1))
        spellings += [
            phrase("words", pair) for pair in halves if all(finder.searcher.doc_freq("words", h) for h in pair)
        ]
    return spellings[0] if len(spellings) == 1 else Query.disjunction_max_query(spellings)


def _inside(part: Part) -> Query:
    """Match a word inside longer ones, as "Urlaub" is in "Urlaubsantrag"."""
    if not part.is_word or len(part.words[0]) < SHORTEST_INFIX:
        return Query.empty_query()
    fields = (Query.regex_query(store.SCHEMA, field, f".*{part.words[0]}.*") for field in ("words", "title_words"))
    return Query.boost_query(any_of(*fields), INFIX_SCORE)


def _bonuses(parts: list[Part]) -> list[Query]:
    """Score, without requiring them, words in the title and pairs of words that stand close together."""
    stems = terms.stems([word for part in parts if not part.is_stop_word for word in part.words])
    in_title = [Query.boost_query(term("title_stems", stem), TITLE_WEIGHT) for stem in stems]
    near = [Query.boost_query(phrase("stems", list(pair), NEARNESS_SLOP), NEARNESS_WEIGHT) for pair in pairwise(stems)]
    return in_title + near


def _corrected(query: str, parts: list[Part], finder: Finder) -> str:
    """Return the query with each word corrected that matches nothing readable, or "" if none is."""
    telling = [place for place, part in enumerate(parts) if not part.is_stop_word]
    matches = {place: _match(parts, place, finder) for place in telling}
    unknown = [place for place in telling if parts[place].is_word and not finder.finds(matches[place])]
    context = any_of(*(match for place, match in matches.items() if place not in unknown))
    text = folded = terms.fold(query)
    for place in reversed(unknown[:MOST_CORRECTIONS]):
        if len(telling) <= KEYWORDS and finder.finds(_inside(parts[place])):
            continue
        if word := spelling.correction(parts[place].words[0], finder, context):
            start, end = parts[place].span
            text = text[:start] + word + text[end:]
    return "" if text == folded else text
