from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.describe_readings import shares
from media_jobs.matching import names, spacing
from media_jobs.matching.deciding import decide
from media_jobs.matching.ids import ids_in
from media_jobs.matching.paths import read
from media_jobs.matching.scoring import Candidate, rank
from media_jobs.matching.searching import plan

SHELF = """
RoboCop|1987; RoboCop|2014; Battlestar Galactica|1978; Battlestar Galactica|2003; Coach Carter|2005; Carter|2022
Water Boys|2019; The Boys|2019; The Horizon|2009; Horizon|1964; Blade Runner|1982; Blade Runner 2049|2017
Wonder Woman|2017; Wonder Woman 1984|2020; 1883|2021; 1923|2022||tt18335752; Jurassic Park III|2001; Jurassic Park|1993
The Space Between Us|2016; Abraham Lincoln: Vampire Hunter|2012; Lincoln|2012||tmdb-1; Lincoln|2012||tmdb-72976
Walls Have Ears|2008; WALL·E|2008; Interpol Code 8|1963; 8½|1963; Cats & Dogs|2001; Battleship Potemkin|1925
Alien Warfare|2019; Aliens|1986; Alien|1979; Origin|2017|Dan Brown; Inferno|1320|Dante Alighieri; Inferno|2013|Dan Brown
Savage Awakening|2021|Adam Astra; Room|2015; Room 222|1969; The Godfather Part II|1974; Amélie|2001; Scary Movie|2000
Daddy's Home|2015; Bram Stoker's Dracula|1992; Secrets and Lies|2015; Special|2019; 3%|2016
Scary|2000; Dune|1965|Frank Herbert|9780441172719; Dune: House Atreides|1999|Brian Herbert; 千と千尋の神隠し|2001
"""
WORKS = []
for line in SHELF.strip().replace("\n", "; ").split("; "):
    title, year, creator, ids = [*line.split("|"), "", ""][:4]
    WORKS.append(Candidate(title, f"{title} {year} {ids}".strip(), int(year), creator, ids=ids_in(ids)))

# Kind 21 of the known failures, a correction that is overwritten, is in test_review.py.
KNOWN_FAILURES = {
    "Robocop (2014).mkv": "RoboCop 2014",
    "Battlestar Galactica S01E01.avi": "unsure",
    "Carter (2022).mkv": "Carter 2022",
    "The Boys (2019)/": "The Boys 2019",
    "Horizon/": "Horizon 1964",
    "Blade Runner 2049 (2017).mkv": "Blade Runner 2049 2017",
    "Wonder Woman 1984 (2020).mkv": "Wonder Woman 1984 2020",
    "Blade Runner 2049.HDRip.avi": "Blade Runner 2049 2017",
    "1923 [imdbid-tt18335752]/": "1923 2022 tt18335752",
    "Jurassic Park/1993- Jurassic Park.mkv": "Jurassic Park 1993",
    "The Space Between Us 2017.mkv": "The Space Between Us 2016",
    "Lincoln (2012) [tmdbid-72976]/": "Lincoln 2012 tmdb-72976",
    "WALL·E (2008)/movie.mkv": "WALL·E 2008",
    "8½ (1963).mkv": "8½ 1963",
    "Cats and Dogs (2001).mkv": "Cats & Dogs 2001",
    "Bronenosets Potyomkin AKA Battleship Potemkin (1925)/": "Battleship Potemkin 1925",
    "Alien (1979) - [Director's Cut].mkv": "Alien 1979",
    "Dan Brown - Inferno/": "Inferno 2013",
    "Audiobooks/Dan Brown/Inferno/01 - Chapter 1.mp3": "Inferno 2013",
    "Savage Awakening 7": "not_found",
}
HABITS = {
    "Wonder Woman 1984.mkv": "Wonder Woman 1984 2020",
    "TV/Room 222/Season 1/03 - Origin.mkv": "Room 222 1969",
    "TV/Room 222.avi": "Room 222 1969",
    "Godfather 2, The.avi": "The Godfather Part II 1974",
    "amelie-2001.mp4": "Amélie 2001",
    "Scary Movie.mp4": "Scary Movie 2000",
    "JurassicPark1993.mp4": "Jurassic Park 1993",
    "Films/Alien (1979)/Aliens.mkv": "Aliens 1986",
    "Films/Jurassic Park/Jurassic Park 4.mkv": "unsure",
    "Films/1987/Robocop.mkv": "RoboCop 1987",
    "Robocop (1999).mkv": "unsure",
    "Jurasic Park (1993).mkv": "Jurassic Park 1993",
    "[Sub] Horizon - 07 [720p].mkv": "Horizon 1964",
    "D:\\Video\\Alien 1979\\VIDEO_TS\\VTS_01_1.VOB": "Alien 1979",
    "千と千尋の神隠し.mkv": "千と千尋の神隠し 2001",
    "Herbert, Frank - Dune.epub": "Dune 1965 9780441172719",
    "frank_herbert_dune.mobi": "Dune 1965 9780441172719",
    "0-441-17271-7.pdf": "Dune 1965 9780441172719",
    "Inferno by Dante.epub": "Inferno 1320",
    "Inferno.epub": "unsure",
    "Books/Larry Niven/Inferno.epub": "unsure",
    "Frank Herbert - Dune Messiah.epub": "not_found",
    "BladeRunner2049_2017.mp4": "Blade Runner 2049 2017",
    "Sam Neill Jurassic Park 1993.mkv": "Jurassic Park 1993",
    "The Space Between Us - Bob's copy.mkv": "The Space Between Us 2016",
    "The Space Between Us and Them.mkv": "unsure",
    "Dune read by Jane Doe.m4b": "Dune 1965 9780441172719",
    "Home (2015).mkv": "not_found",
    "Dracula (1992).mkv": "Bram Stoker's Dracula 1992",
    "TV/Salomé ｜ S2 E5 ｜ Secrets and Lies.mp4": "not_found",
    "TV/Horizon/Horizon - Secrets and Lies.mkv": "Horizon 1964",
    "TV/Horizon [2.04] Origin.avi": "Horizon 1964",
    "TV/Horizon/Säsong 2/Avsnitt 6.mkv": "Horizon 1964",
    "Horizon 第5集.mp4": "Horizon 1964",
    "[Group][Horizon][08][1080P].mp4": "Horizon 1964",
    "Aliens_t02.mkv": "Aliens 1986",
    "Aliens 1.4GB.avi": "Aliens 1986",
    "Robocop '87.avi": "RoboCop 1987",
    "Aliens/8c30d4b9fb189246be22ab21.mkv": "Aliens 1986",
    "20221017 2015 - Channel 4 - Aliens.ts": "Aliens 1986",
    "Frank Herbert's Dune.epub": "Dune 1965 9780441172719",
    "Aliens_BBC One HD_2023-04-12_21-00.ts": "Aliens 1986",
    "TV/Room 222 Season One/1.mkv": "Room 222 1969",
    "Horizon 2 сезон 5 серия.mp4": "Horizon 1964",
    "Inferno von Dan Brown.epub": "Inferno 2013",
    "TV/Horizon/Volume 3/4. Origin.mkv": "Horizon 1964",
    "TV/Lost in Space Christmas Special 2019.mp4": "not_found",
    "Alien.1979.1080p/Sample/sample.mkv": "Alien 1979",
    "Dune (Large Print).pdf": "Dune 1965 9780441172719",
    "IMG_2041.mov": "not_found",
    "Aliens.mkv.part": "Aliens 1986",
    "Aliens (1986).avi.!qB": "Aliens 1986",
    "JURASSIC_PARK_WS/VIDEO_TS/VIDEO_TS.IFO": "Jurassic Park 1993",
    "Films/Jurassic Park/CD 1/jp-cd1.avi": "Jurassic Park 1993",
    "Films/Aliens/1917.mkv": "unsure",
    "TV/Horizon/Arc 2 - Special/014.mkv": "Horizon 1964",
    "TV/Horizon/DVD rips/Season 2/e3.avi": "Horizon 1964",
    "TV/Horizon 12.mp4": "Horizon 1964",
    "horizons02e03.avi": "Horizon 1964",
    "Dune - Chapter 3.mp3": "Dune 1965 9780441172719",
}
BESIDE_THE_TITLE = {
    "Aliens for iPad.m4v": "Aliens 1986",
    "Films/Aliens SWESUB.avi": "Aliens 1986",
    "Films/Aliens DONE.avi": "Aliens 1986",
    "Films/Aliens with Greek subtitles.avi": "Aliens 1986",
    "Films/Jurassic Park - do not delete.avi": "Jurassic Park 1993",
    "Films/Jurassic Park by Steven Spielberg.avi": "Jurassic Park 1993",
    "Films/Jurassic Park 1.avi": "Jurassic Park 1993",
    "TV/Horizon - The Blind Watchmaker.avi": "Horizon 1964",
    "Dune - Frank Herbert - Book 1 of 6.epub": "Dune 1965 9780441172719",
    "Herbert, Frank - Dune-Chilton Books (1984).epub": "Dune 1965 9780441172719",
    "Films/Jurassic Park_new.avi": "Jurassic Park 1993",
    "Dune Second Edition.pdf": "Dune 1965 9780441172719",
    # Another work, or none.
    "Films/Carter video.mp4": "unsure",
    "Films/Jurassic Park - Fallen Kingdom.avi": "unsure",
    "Films/Jurassic Park 2 dvdrip.avi": "not_found",
    "Films/Prometheus.2012.1080p.x264-ALIENS.mkv": "not_found",
    "Films/Aliens in the garden.mp4": "unsure",
    "Films/Jurassic Park cake.mp4": "unsure",
    "Films/The Space Between Us review.mp4": "not_found",
    "Family/The Space Between Us down south.mp4": "unsure",
    "Films/The Alien.avi": "unsure",
    "Dune - Brian Herbert - Book 1 of 6.epub": "unsure",
    "Dune study guide.pdf": "not_found",
}


@pytest.mark.parametrize(("path", "expected"), (KNOWN_FAILURES | HABITS | BESIDE_THE_TITLE).items())
def test_a_path_gets_its_own_work_or_none(path, expected):
    for works in (WORKS, WORKS[::-1]):
        scores = rank(read(path), works)
        assert (scores[0].candidate.url if (status := decide(scores)) == "matched" else status) == expected


def test_a_series_name_does_not_pick_one_of_its_books():
    books = [Candidate(title, title, creator="Frank Herbert") for title in ("Chapterhouse: Dune", "Dune Messiah")]
    assert decide(rank(read("Frank Herbert - Dune.epub"), books)) == "unsure"
    assert decide(rank(read("Frank Herbert - Chapterhouse.epub"), books)) == "matched"


def test_both_namesakes_are_offered():
    assert {score.candidate.year for score in rank(read("Battlestar Galactica S01E01.avi"), WORKS)[:2]} == {1978, 2003}


def searched(path, found=()):
    """The words searched for, at a source whose every search brings the same works."""
    asked, clues = [], read(path)
    for query in plan(clues, lambda: rank(clues, found if asked else [])):
        asked.append(query.title)
    return asked


def test_each_of_two_titles_is_searched_for():
    asked = searched("Bronenosets Potyomkin AKA Battleship Potemkin (1925)/")
    assert {"Bronenosets Potyomkin", "Battleship Potemkin"} <= set(asked)


@pytest.mark.parametrize("path", ["thespacebetweenus.avi", "THESPACEBETWEENUS_DVD.iso", "thespacebetweenuss01e02.mkv"])
def test_words_that_are_run_together_are_searched_for_apart(path):
    assert "the space between us" in searched(path)


def test_the_ends_of_a_name_are_searched_for_only_when_the_whole_finds_nothing():
    assert "Close Range" in searched("Close Range Wyoming Stories.epub")
    assert "Close Range" not in searched("Close Range Wyoming Stories.epub", WORKS)


def test_a_title_found_among_other_words_is_searched_for_by_itself():
    assert searched("Aliens for iPad.m4v", WORKS) == ["Aliens for iPad", "Aliens"]
    assert searched("Aliens.m4v", WORKS) == ["Aliens"]


@pytest.mark.parametrize(
    ("path", "scheme", "value"),
    [
        ("1605.08386v2.pdf", "arxiv", "1605.08386"),
        ("quant-ph0201082.pdf", "arxiv", "quant-ph/0201082"),
        ("10.1038_nature14539.pdf", "doi", "10.1038/nature14539"),
        ("Show {tvdb-81189}/Season 1/S01E01.mkv", "tvdb", "81189"),
    ],
)
def test_ids_are_read(path, scheme, value):
    assert read(path).ids == {(scheme, value)}


def test_a_year_before_a_resolution_is_no_arxiv_id():
    assert not read("Film.2012.1080p.mkv").ids


@given(
    st.lists(
        st.sampled_from([*"/()[]-._ #", "S01E01", "1999", "The", "by", "Carter", "dvd", "copy", ".mkv", ".mp3"])
        | st.text(max_size=4)
    )
)
def test_any_path_can_be_read_and_scored(parts):
    scores = rank(read("".join(parts)), WORKS[:3])
    assert len(scores) == 3 and all(0 <= score.percentage <= 100 for score in scores)


def test_the_right_title_is_among_the_first_three_readings(shared):
    found = shares(shared / "data/describe/filenames.csv")
    assert found["video"] >= 0.93 and found["other"] >= 0.75


def test_the_right_title_is_among_the_first_three_readings_of_our_own_names():
    assert shares(Path(__file__).with_name("filenames.csv")) == {"video": 1, "other": 1}


@pytest.mark.parametrize("rule", spacing.RULES, ids=lambda rule: rule.purpose)
def test_a_spacing_rule_is_needed_for_its_example(rule, monkeypatch):
    name, expected = rule.example
    assert spacing.spaced(name) == expected
    monkeypatch.setattr(spacing, "RULES", [other for other in spacing.RULES if other is not rule])
    assert spacing.spaced(name) != expected


@pytest.mark.parametrize("rule", names.BARE_EPISODES, ids=lambda rule: rule.example)
def test_a_bare_episode_rule_reads_its_example(rule):
    readings = names.video(rule.example, episodic=True)
    assert any(r.title == "Lost" and r.episode and r.doubt == rule.doubt for r in readings)


@pytest.mark.parametrize("title", ["Tales from Earthsea: Earthsea", "Earthsea: Tales from Earthsea"])
def test_a_series_name_is_not_one_of_its_books(title):
    book = Candidate(title, "url", 2001, "Ursula K. Le Guin", "book")
    assert decide(rank(read("Ursula Le Guin - Earthsea.epub"), [book])) == "unsure"


@pytest.mark.parametrize(
    ("path", "title", "extra"),
    [("Music/Adele/21/01 Rolling in the Deep.mp3", "21", "Adele"), ("Films/Alien 3.mkv", "Alien³", "")],
)
def test_a_number_in_a_title_is_searched_for(path, title, extra):
    assert (title, extra) in [(query.title, query.extra) for query in plan(read(path), list)]
