"""From a file's name to a choice among candidates. No network, no database."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from rapidfuzz import fuzz, utils

THRESHOLD = 85


@dataclass(frozen=True)
class Candidate:
    title: str
    url: str
    percentage: float


def title_in(path: str) -> str:
    name = re.sub(r"[._]+", " ", PurePosixPath(path).stem)
    return re.sub(r"\s*[(\[]\d{4}[)\]].*", "", name).strip() or name


def similarity(wanted: str, title: str) -> float:
    return fuzz.ratio(wanted, title, processor=utils.default_process)


def choose(candidates: list[Candidate]) -> Candidate | None:
    best = max(candidates, key=lambda candidate: candidate.percentage, default=None)
    return best if best and best.percentage >= THRESHOLD else None
