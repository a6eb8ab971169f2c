"""Tells a home video from the work that it is named like, by what an MP4 or QuickTime file says about itself."""

import os
import re
import struct
from pathlib import Path
from typing import NamedTuple

from media_jobs.matching.kinds import FILM
from media_jobs.matching.scoring import Score
from wiki.resources.locations.videos import Atoms

# The tags of Apple's and Android's cameras, of QuickTime for a make, a model or a place, and of GoPro, Canon and Nikon.
CAMERA_TAG = re.compile(
    rb"com\.apple\.quicktime\.(?:make|model|location)|com\.android\.(?:version|capture)"
    rb"|\xa9(?:mak|mod|xyz)|loci|FIRM|CNMN|NCDT"
)
SHORTEST_FILM_MINUTES = 40  # Where the film academies part features from shorts.
SHORTEST_EPISODE_MINUTES = 3


class Recording(NamedTuple):
    is_from_camera: bool
    minutes: float | None

    def belies(self, score: Score, *, is_episode: bool) -> bool:
        """Whether the file is unlikely to be this work. A short film's name needs its year, or an id."""
        if "id" in score.agreements:
            return False
        if self.is_from_camera:
            return True
        if not self.minutes or "year" in score.agreements:
            return False
        is_film = score.candidate.kind == FILM or not (score.candidate.kind or is_episode)
        return self.minutes < (SHORTEST_FILM_MINUTES if is_film else SHORTEST_EPISODE_MINUTES)


def recording_in(file: Path) -> Recording:
    """Call it through `decoding.in_child`."""
    with file.open("rb") as stream:
        atoms = Atoms(stream)
        movie = atoms.find(range(stream.seek(0, os.SEEK_END)), b"moov")
        user_data = atoms.find(movie, b"udta")
        names = [atom.kind for atom in atoms.within(user_data)]
        names.append(atoms.read(atoms.find(movie, b"meta")))
        names.append(atoms.read(atoms.find(atoms.find(user_data, b"meta")[4:], b"keys")))
        is_fragmented = bool(atoms.find(movie, b"mvex"))  # Then the header counts only the first fragment.
        minutes = None if is_fragmented else _minutes(atoms.read(atoms.find(movie, b"mvhd")))
    return Recording(any(map(CAMERA_TAG.search, names)), minutes)


def _minutes(header: bytes) -> float | None:
    layout = ">20xIQ" if header.startswith(b"\1") else ">12xII"
    if len(header) < struct.calcsize(layout):
        return None
    ticks_a_second, ticks = struct.unpack_from(layout, header)
    return ticks / ticks_a_second / 60 if ticks_a_second else None
