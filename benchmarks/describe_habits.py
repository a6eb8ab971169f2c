"""Writes scorer cases that name real works in many habits.

    describe_habits.py CATALOGUE_FOLDER naming_habits/known.txt SEED > cases.csv

A line with no placeholder names somebody's own file, which must match nothing. The habits are model-written. Those in
`held_out.txt` estimate new habits only for as long as nobody looks at their misses.
"""

import csv
import gzip
import random
import re
import sys
from collections import defaultdict
from pathlib import Path

from media_jobs.matching.text import fold

SHELVES = {"films": "Movies", "tv": "TV Shows", "books": "Books"}
EACH = 8


def spellings(work: dict[str, str], chance: random.Random) -> dict[str, str]:
    title = " ".join(re.sub(r'[/:?*"]', " ", work["title"].replace(": ", " - ")).split())
    words = re.findall(r"\w+", title.replace("'", ""))
    *first, surname = work["creator"].split("|")[0].split() or [""]
    author, place = " ".join([*first, surname]), chance.randrange(len(title))
    names = author.replace(".", "").split()
    return {
        "title": title,
        "year": work["year"],
        "main": title.split(" - ")[0],
        "inverted": re.sub(r"^(The|A) (.+)", r"\2, \1", title),
        "articleless": title.removeprefix("The "),
        "typo": title[:place] + title[place + 1 :] if len(words) > 2 else title,
        "upper": title.upper(),
        "encoded": title.replace(" ", "%20"),
        "dots": ".".join(words),
        "under": "_".join(words),
        "slug": "-".join(words).lower(),
        "camel": "".join(map(str.capitalize, words)),
        "joined": "".join(words).lower(),
        "initials": "".join(word[0] for word in words).lower(),
        "upper_under": "_".join(words).upper(),
        "plus": "+".join(words),
        "lower": title.lower(),
        "lower_dots": ".".join(words).lower(),
        "amp": title.replace(" and ", " & "),
        "yy": work["year"][2:],
        "author": author,
        "author_slug": "-".join(names).lower(),
        "author_camel": "".join(names),
        "author_plus": "+".join(names),
        "initialled": " ".join([*(f"{name[0]}." for name in first), surname]),
        "first_initial": author[:1],
        "surname_lower": surname.lower(),
        "surname_upper": surname.upper(),
        "author_under": author.replace(" ", "_"),
        "surname": surname,
        "sorted": f"{surname}, {' '.join(first)}",
    }


def main(folder: Path, habits: list[str], seed: int) -> None:
    chance, out = random.Random(seed), csv.writer(sys.stdout)
    out.writerow(["path", "expect", "ids"])
    for name, shelf in SHELVES.items():
        with gzip.open(folder / f"catalogue_{name}.csv.gz", "rt", encoding="utf-8") as file:
            works = [work for work in csv.DictReader(file) if work["creator"] or name != "books"]
        namesakes = defaultdict(list)
        for work in works:
            namesakes[fold(work["title"]).key].append(work)
        groups = chance.sample(list(namesakes.values()), len(namesakes))
        for habit in (habit for habit in habits if habit.startswith(shelf)):
            if "{" not in habit:
                out.writerow([habit, "absent", "none"])
                continue
            for group in (groups.pop() for _ in range(EACH)):
                work = chance.choice(group)
                same = [one for one in group if one is work or (work["creator"] and one["creator"] == work["creator"])]
                told = re.search("{(author|sorted|surname|initialled)" if name == "books" else "{year}|{yy}", habit)
                expect = "absent" if chance.random() < 0.15 else "clear" if told or same == group else "ambiguous"
                if expect == "absent" and not told and same != group:
                    continue  # Nothing in the name could tell the hidden work from its namesake.
                out.writerow([habit.format_map(spellings(work, chance)), expect, "|".join(one["id"] for one in same)])


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]).read_text("utf-8").splitlines(), int(sys.argv[3]))
