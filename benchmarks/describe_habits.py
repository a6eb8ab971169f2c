"""Writes scorer cases that name real works in many habits: describe_habits.py CATALOGUE_FOLDER SEED > cases.csv"""

import csv
import gzip
import random
import re
import sys
from collections import defaultdict
from pathlib import Path

from media_jobs.matching.text import fold

HABITS = {
    "films": """{title} [{year}].mkv | {year} - {title}.avi | ({year}) {title}.mp4 | {title}, {year}.mov
        | {slug}-{year}.mp4 | {camel}{year}.mp4 | {upper} {year} DVDRIP.avi | {inverted} ({year}).mkv
        | {title} ({year}) {{edition-Extended}}.mkv | {title} ({year})/CD1.avi | {title} {year}/VIDEO_TS/VTS_01_1.VOB
        | {dots}.{year}.2160p.WEB-DL-GRP/grp-x7f.mkv | Drama/{title}.mkv | 017 - {title} ({year}).mkv
        | {year}/{title}.mkv | [Group] {title} [BD 1080p].mkv | www.Site.org - {title} ({year}) 720p.mkv
        | {typo} ({year}).mkv | {title} - Director's Cut.mkv | {title} (Jane Doe, {year}).mkv | {under}_{year}_720p.mkv
        | {title} ({year}) - Copy.mp4 | {dots}.DVDRip.XviD-GRP.avi | Tom Hanks/{title} ({year}).mkv
        | {title} {year} 1080p.part1.mkv | {title} (1).mp4 | {dots}.German.DL.1080p.BluRay.mkv
        | {main} ({year}).mkv | {articleless} ({year}).mkv | Jane Doe - {title} ({year}).mkv | {title} - HD.mp4
        | {encoded}%20({year}).mp4 | {title} FULL MOVIE.mp4 | {title} ({year}) [imdbid-tt0000001].mkv
        | {year}_{under}.mp4 | {year}.{dots}.mkv | {title} - {year}.mkv | {title}({year}).avi
        | {title} {{{year}}}.mkv | [{year}] {title} [1080p].mkv | {title} ({year}) [Remastered] [x265].mkv
        | {upper}.AVI | {title}/{title}.mkv | {title}/video.mp4 | {title}/Disc 1.iso
        | {dots}.{year}.REMASTERED.PROPER.mkv | {title} (dvd rip).avi | {title} 720p.mp4 | 1990s/{title}.mkv
        | Best of/12. {title}.mkv | {title} - Drama - {year}.mkv | {title} (Blu-ray {year}).mkv
        | grp-{slug}-1080p.mkv | {title} {year} Jane Doe.mkv | {title}.en.mp4 | {title}_final_v2.mp4
        | {title} ({year})/{title} ({year}) - 4K.mkv | {title} ({year})/BDMV/STREAM/00001.m2ts
        | {title} - Part 1 of 2.avi | {title} [Jane Doe] {year}.mkv | Film4_2021-03-04_2100_{under}.ts
        | {title} (watched).mkv | {title}.{year}.mkv.mp4 | A-F/{inverted}.mkv | {title} - Bob's copy.mkv
        | Marvel Collection/03 {title} {year}.mkv | {camel}_{year}.mp4 | {title}.cd1.avi""",
    "tv": """{title}/Season 2/05 - The Visit.mkv | {title}/S2/Episode 5.mkv | {title} Season 3/E04.mp4
        | [Sub] {title} - 07 [720p].mkv | {dots}.{year}.S01E02.WEB.mkv | {title} 2019-03-04.mp4 | {under}_s1e2.avi
        | {title} - Season 1 Episode 2.mp4 | {title}/Specials/Christmas.mkv | {dots}.304.hdtv-lol.mp4
        | {dots}.S03.1080p.BluRay/03.mkv | {title}/Pilot.mkv | {slug}-s02e01.mp4 | {inverted}/Series 1/1x01.avi
        | {title} Ep 12.mkv | {title} ({year})/Season 1/{title} - 101 - Pilot.mkv | {camel}S01E01.mkv
        | {title} [{year}]/Disc 1/title_t00.mkv | Comedy/{title}/Staffel 1/Folge 3.mkv | {title} - 1.04 - Home.avi
        | {title} ({year}-2020) Complete/S01E01.mkv | {title} 05.mp4 | S01E04 - {title}.mkv
        | {title}/Season 01/Episode 01.mkv | {title}/Season One/Pilot.mkv | {title}/1/3.mkv | {title} S1 E3.mp4
        | {title} [1x03].avi | {title} - s01e01-e02.mkv | {title} {year}/S01/E01.mkv
        | {title}/{year}/{title} {year}-05-06.mkv | {title} - Episode 3 - Home.mp4 | {title} #12.mkv
        | {title}/0103.avi | {title}/{title} 103.avi | {title} (Season 2)/02.mkv
        | {title} - Complete Series/Disc 2/Ep3.mkv | {title}/Saison 2/Épisode 4.mkv | {dots}.E05.mkv
        | {title} T01E02.mkv | {title}/Season 1 ({year})/01 Pilot.mkv | {title}_Series_2_-_03._Home.mp4
        | {title} ({year}) Season 1-5 S01-S05 (1080p)/Season 3/x.mkv | {title} 1of6 Home.mkv
        | {title} - Pilot.mkv | {title}/Extras/Bloopers.mkv | {title} Part 3.mp4 | {title} - 01 - Pilot.mkv
        | {upper} S02 EP04.mp4 | {title}/Season 2/Home.mkv""",
    "books": """{sorted} - {title}.epub | {title} by {author}.pdf | {title} ({author}).epub
        | {author}/{title} (412)/{title} - {author}.epub | {author} - {title} ({year}) [retail].epub
        | {author} - [Saga 02] - {title}.mobi | {author} - {title}/01 - Chapter 1.mp3 | {surname} - {title}.pdf
        | {surname} {year} - {title}.pdf | {author_under}_{under}.epub | {author_under}-{under}.epub
        | {sorted}/{title}.azw3 | {author}/Saga/03 - {title}.epub | Science Fiction/{title}.epub
        | {title} (Unabridged).m4b | [{author}] {title}.epub | {inverted} - {author}.epub | {title}, {author}.pdf
        | {author} - {main}.epub | {author} - {title} - A Novel.epub | {title} ({author}) (Z-Library).epub
        | {author}/{year} - {title}/Part 1.mp3 | {slug}.pdf | {author} ({year}) {title}.pdf | {title} v2.epub
        | {title} -- {author} -- {year} -- Penguin.epub | {author} - {year} - {title}.epub
        | {surname}_{under}.pdf | {surname}{year}_{camel}.pdf | {title} [{author}].epub
        | {title} ({year}) - {author}.epub | {author} — {title}.epub | {sorted} ({year}). {title}.pdf
        | {author}/{title}/book.epub | Fiction/{author}/{title} ({year}).epub | {author}. {title}.fb2
        | {author} - Saga 01 - {title}.epub | {title} (Saga Book 2) - {author}.azw3
        | {title} (Penguin Classics).epub | {dots}.2nd.Edition.pdf
        | {author_under}.-.{dots}.RETAIL.EPUB.eBook-GRP.epub | {title} - {sorted}.epub | {title}_ {author}.pdf
        | {title} read by Jane Doe.m4b | {author} - {title} (read by Jane Doe)/CD1/Track 01.mp3
        | {upper} - {surname}.pdf | {title} {author}.epub | {title} ( PDFDrive ).pdf
        | _OceanofPDF.com_{under}_-_{author_under}.pdf | {author} - {title}-Penguin ({year}).pdf
        | {title}.kepub.epub | {surname}-{slug}.epub | {author}/{author} - {title} (v5.0).epub""",
}
SHELVES = {"films": "Movies", "tv": "TV Shows", "books": "Books"}
EACH = 8


def spellings(work: dict[str, str], chance: random.Random) -> dict[str, str]:
    title = " ".join(re.sub(r'[/:?*"]', " ", work["title"].replace(": ", " - ")).split())
    words = re.findall(r"\w+", title.replace("'", ""))
    *first, surname = work["creator"].split("|")[0].split() or [""]
    author, place = " ".join([*first, surname]), chance.randrange(len(title))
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
        "author": author,
        "author_under": author.replace(" ", "_"),
        "surname": surname,
        "sorted": f"{surname}, {' '.join(first)}",
    }


def main(folder: Path, seed: int) -> None:
    chance, out = random.Random(seed), csv.writer(sys.stdout)
    out.writerow(["path", "expect", "ids"])
    for name, habits in HABITS.items():
        with gzip.open(folder / f"catalogue_{name}.csv.gz", "rt", encoding="utf-8") as file:
            works = [work for work in csv.DictReader(file) if work["creator"] or name != "books"]
        namesakes = defaultdict(list)
        for work in works:
            namesakes[fold(work["title"]).key].append(work)
        groups = chance.sample(list(namesakes.values()), len(namesakes))
        for habit in map(str.strip, habits.split("|")):
            for group in (groups.pop() for _ in range(EACH)):
                work = chance.choice(group)
                same = [one for one in group if one is work or (work["creator"] and one["creator"] == work["creator"])]
                told = re.search("{(author|sorted|surname)" if name == "books" else "{year}", habit)
                expect = "absent" if chance.random() < 0.15 else "clear" if told or same == group else "ambiguous"
                if expect == "absent" and not told and same != group:
                    continue  # Nothing in the name could tell the hidden work from its namesake.
                path = f"{SHELVES[name]}/{habit.format_map(spellings(work, chance))}"
                out.writerow([path, expect, "|".join(one["id"] for one in same)])


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
