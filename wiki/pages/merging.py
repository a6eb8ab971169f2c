"""Three-way merge: by line, and by word where both sides changed the same or neighbouring lines."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wiki.pages.differences import CJK, Change, changes, lines_of

# A word takes its spaces with it, so that changes to neighbouring words touch, and so conflict.
SPACED_WORD = re.compile(rf"[^\s{CJK}]++[ \t]*+|.", re.DOTALL)


class Conflict(NamedTuple):
    theirs: str
    mine: str


class Merge(NamedTuple):
    text: str  # With my side of each conflict.
    conflicts: list[Conflict]


def merge(base: str, theirs: str, mine: str) -> Merge:
    text, conflicts = [], []
    for old, their, my in _regions(*(lines_of(side + "\n") for side in (base, theirs, mine))):
        settled = _settled(old, their, my)
        if settled is None and not old:
            settled = _both_added(their, my)
        if settled is None:
            regions = _regions(*map(SPACED_WORD.findall, (old, their, my)))
            words = [(_settled(*region), region[2]) for region in regions]
            conflicts += [Conflict(their, my)] if any(agreed is None for agreed, _own in words) else []
            settled = "".join(own if agreed is None else agreed for agreed, own in words)
        text.append(settled)
    return Merge("".join(text).removesuffix("\n"), conflicts)


def _settled(base: str, theirs: str, mine: str) -> str | None:
    if theirs in (base, mine):
        return mine
    return theirs if mine == base else None


def _both_added(theirs: str, mine: str) -> str:
    """Keep the lines that both sides added at one place, theirs first. One side's may include the other's."""
    for more, fewer in ((theirs, mine), (mine, theirs)):
        if f"\n{fewer}" in f"\n{more}":
            return more
    return theirs + mine


def _regions(base: Sequence[str], theirs: Sequence[str], mine: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    """The three texts cut at the same places. Changes that overlap or touch share a region."""
    edits = [(change, side) for side, tokens in enumerate((theirs, mine)) for change in changes(base, tokens)]
    pending, done = sorted(edits, key=lambda edit: edit[0].start, reverse=True), 0
    while pending:
        start = stop = pending[-1][0].start
        sides: tuple[list[Change], list[Change]] = ([], [])
        while pending and pending[-1][0].start <= stop:
            change, side = pending.pop()
            sides[side].append(change)
            stop = max(stop, change.stop)
        yield (same := "".join(base[done:start])), same, same
        yield "".join(base[start:stop]), _applied(base, start, stop, sides[0]), _applied(base, start, stop, sides[1])
        done = stop
    yield (same := "".join(base[done:])), same, same


def _applied(base: Sequence[str], start: int, stop: int, edits: list[Change]) -> str:
    tokens: list[str] = []
    for change in edits:
        tokens += [*base[start : change.start], *change.tokens]
        start = change.stop
    return "".join([*tokens, *base[start:stop]])
