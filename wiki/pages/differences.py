"""Where two texts differ, by line and then by word."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from rapidfuzz.distance import Indel

# Aligning takes a bit of memory for each pair of tokens. Past this, the stretch counts as one change.
MOST_PAIRS = 400_000_000
CONTEXT = 2
CJK = "\u3040-\u30ff\u3400-\u9fff"  # Written without spaces, so each character is a word.
WORD = re.compile(rf"[^\W{CJK}]++|[ \t]++|.", re.DOTALL)


class Change(NamedTuple):
    """`old[start:stop]` became `tokens`."""

    start: int
    stop: int
    tokens: Sequence[str]


def lines_of(text: str) -> list[str]:
    return text.splitlines(keepends=True)


def changes(old: Sequence[str], new: Sequence[str]) -> Iterator[Change]:
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    before, after = old[head : len(old) - tail], new[head : len(new) - tail]
    blocks = Indel.editops(before, after).as_matching_blocks() if len(before) * len(after) <= MOST_PAIRS else []
    old_at = new_at = 0
    for old_start, new_start, size in [*((b.a, b.b, b.size) for b in blocks), (len(before), len(after), 0)]:
        if old_start > old_at or new_start > new_at:
            yield Change(head + old_at, head + old_start, after[new_at:new_start])
        old_at, new_at = old_start + size, new_start + size


def _shared_start(old: Sequence[str], new: Sequence[str]) -> int:
    return sum(1 for _pair in takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False)))


def passages(old: str, new: str) -> list[list[tuple[str, str]]]:
    """Each changed passage with a little context, as runs of ("", "del" or "ins", text)."""
    lines, done = lines_of(old), 0
    found: list[list[tuple[str, str]]] = []
    for change in changes(lines, lines_of(new)):
        if not found or change.start - done > 2 * CONTEXT:
            if found:
                found[-1].append(("", "".join(lines[done : done + CONTEXT])))
            found.append([])
            done = max(done, change.start - CONTEXT)
        found[-1].append(("", "".join(lines[done : change.start])))
        found[-1] += _by_word("".join(lines[change.start : change.stop]), "".join(change.tokens))
        done = change.stop
    if found:
        found[-1].append(("", "".join(lines[done : done + CONTEXT])))
    return [[run for run in passage if run[1]] for passage in found]


def _by_word(old: str, new: str) -> Iterator[tuple[str, str]]:
    words, done = WORD.findall(old), 0
    for change in changes(words, WORD.findall(new)):
        yield "", "".join(words[done : change.start])
        yield "del", "".join(words[change.start : change.stop])
        yield "ins", "".join(change.tokens)
        done = change.stop
    yield "", "".join(words[done:])
