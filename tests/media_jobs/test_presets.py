"""Each preset, pointed at recordings of its service on loopback."""

import json
import re
from pathlib import Path

import pytest

from media_jobs.matching.paths import read
from media_jobs.models import Source
from media_jobs.sources.finder import Finder
from media_jobs.sources.presets import PRESETS


@pytest.fixture
def finder(stand_in):
    def finder_of(*names):
        sources = [Source(**preset) for preset in PRESETS if preset["name"] in names]
        for source in sources:
            source.url, source.id_urls = (
                re.sub("https://[^/]+", stand_in.url, t) for t in (source.url, source.id_urls)
            )
            source.delay_seconds, source.allow_private_address = 0, True
        return Finder(sources, use_disk=False)

    return finder_of


@pytest.fixture
def replay(shared, stand_in):
    def serve(answers):
        for path, file in answers.items():
            headers = {"Content-Type": "application/xml"} if file.endswith(".xml") else {}
            stand_in.answer(path, (shared / "data/describe/recorded" / file).read_bytes(), headers=headers)

    return serve


def find(finder, path):
    return finder.find(read(path), finder.sites_for(path, read(path)))


# fmt: off
RECORDED = [
    ("TVmaze", "Star Wars Rebels/Season 1/01.mkv", 2014, "Star Wars Rebels, set five", "Adventure",
     {"/search/shows": "tvmaze/search_star_wars.json"}),
    ("TVmaze", "x [tt2930604]/S01E01.mkv", 2014, "set five", "Action", {"/lookup/shows": "tvmaze/show_117.json"}),
    ("Open Library", "Frank Herbert - Dune.epub", 1965, "First in the Old Kingdom", "Fantasy",
     {"/search.json": "openlibrary/search_dune.json", "/works/OL893414W.json": "openlibrary/work_sabriel.json"}),
    ("Open Library", "Frank Herbert - Dune.epub", 1965, "The main character", "Animals",
     {"/search.json": "openlibrary/search_dune.json",
      "/works/OL893414W.json": "openlibrary/work_fantastic_mr_fox.json"}),
    ("MusicBrainz", "Music/Dynamo Go/Affordable Pop Music/01 Thief.mp3", None, "Radiohead", "alternative rock",
     {"/ws/2/release-group/": "musicbrainz/search_release-group.xml",
      "/ws/2/release-group/6561c223-18e6-3b88-9adc-a701700fc91e": "musicbrainz/release_group_ok_computer.json"}),
    ("arXiv", "1605.08386v1.pdf", 2016, "Graphs on lattice", "math.CO", {"/api/query": "arxiv/id_1605.08386.xml"}),
    ("arXiv", "Stanley 2016 - Heat-bath random walks with Markov bases.pdf", 2016, "Graphs on", "Tobias Windisch",
     {"/api/query": "arxiv/id_1605.08386.xml"}),
    ("TMDB", "The Matrix (1999).mkv", 1999, "22nd century", "Action",
     {"/3/search/movie": "tmdb/search_matrix.json", "/3/movie/603": "tmdb/movie_603.json"}),
    ("Google Books", "Adrian Tchaikovsky - Children of Time (2018).epub", 2018, "award-winning", "Fiction",
     {"/books/v1/volumes": "googlebooks/search_children_of_time.json"}),
    ("IMDb", "TV/Archer (2009).mp4", 2009, "Covert black ops", "Animation",
     {"/find": "imdb/find_archer_2022.html", "/title/tt1486217/": "imdb/title_archer.html"}),
    ("Goodreads", "Suzanne Collins - The Hunger Games.epub", 2008, "Winning means fame", "Dystopia",
     {"/search": "goodreads/search_hunger_games.html",
      "/book/show/2767052-the-hunger-games": "goodreads/book_hunger_games.html"}),
]
# fmt: on


@pytest.mark.parametrize(("name", "path", "year", "prose", "value", "answers"), RECORDED)
def test_a_preset_reads_its_recordings(finder, replay, name, path, year, prose, value, answers):
    replay(answers)
    finding = find(finder(name), path)
    assert finding.status == "matched", finding
    values = [value for values in finding.choice.fields.values() for value in values]
    assert finding.choice.year == year and value in values
    assert any(prose in one for one in values) and not any("<p>" in one for one in values)


SAMPLES = json.loads(Path(__file__).with_name("preset_answers.json").read_text())


@pytest.mark.parametrize("name", [preset["name"] for preset in PRESETS])
def test_a_preset_reads_answers_written_in_its_services_shape(finder, stand_in, name):
    sample = SAMPLES[name]
    for path, body in sample["answers"].items():
        is_xml = isinstance(body, str) and body.startswith("<?xml")
        headers = {"Content-Type": "application/xml"} if is_xml else {}
        stand_in.answer(path, body if isinstance(body, str) else json.dumps(body), headers=headers)
    choice = find(finder(name), sample["file"]).choice
    assert (choice.year, choice.fields) == (sample["year"], sample["fields"])


def test_an_arxiv_error_is_no_result(finder, replay):
    replay({"/api/query": "arxiv/error_400.xml"})
    assert find(finder("arXiv"), "Error.pdf").scores == []


def test_goodreads_robots_txt_stops_its_search(finder, replay, stand_in):
    replay({"/robots.txt": "goodreads/robots.txt"})
    assert find(finder("Goodreads"), "Emma.epub").status == "deferred" and stand_in.requests == ["/robots.txt"]


@pytest.mark.parametrize(
    ("file", "count"), [("search_generator.json", 20), ("query_disambiguation.json", 0), ("search_empty.json", 0)]
)
def test_wikipedia_recordings_give_no_film(finder, replay, file, count):
    replay({"/w/api.php": f"wikipedia/{file}"})
    finding = find(finder("Wikipedia"), "Queens.mkv")
    assert (finding.status, len(finding.scores)) == ("not_found", count)


ARTICLES = {
    "Alien": "Topics referred to by the same term",
    "Alien (novel)": "1979 novel by Alan Dean Foster",
    "Alien (soundtrack)": "1979 film score by Jerry Goldsmith",
    "Alien (franchise)": "Science fiction media franchise",
    "Alien (1984 video game)": "1984 video game",
    "Aliens (film)": "1986 film by James Cameron",
    "Alien (1979 film)": "Film by Ridley Scott",
    "Casablanca": "Largest city in Morocco",
    "Casablanca (film)": "1942 American romance film",
    "Dune (1984 film)": "Film by David Lynch",
    "Dune (2021 film)": "Film by Denis Villeneuve",
}


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("Alien (1979).mkv", "Alien (1979 film)"),
        ("Alien.mkv", "Alien (1979 film)"),
        ("Alien.epub", "Alien (novel)"),
        ("Casablanca.avi", "Casablanca (film)"),
        ("Dune 2021.mkv", "Dune (2021 film)"),
        ("Dune.mkv", None),
    ],
)
def test_wikipedia_tells_a_film_from_its_namesakes(finder, stand_in, path, expected):
    pages = [
        {"pageid": number, "title": title, "description": about, "extract": f"About {title}."}
        for number, (title, about) in enumerate(ARTICLES.items(), 1)
    ]
    pages[0]["pageprops"] = {"disambiguation": ""}
    stand_in.answer("/w/api.php", json.dumps({"query": {"pages": pages}}))
    choice = find(finder("Wikipedia"), path).choice
    assert (choice and choice.fields) == (expected and {"Summary": [f"About {expected}."]})


def test_a_show_that_two_sources_know_is_described_by_the_first(finder, stand_in):
    show = {"name": "Fargo", "url": "/shows/1", "premiered": "2014-04-15", "summary": "<p>Snow.</p>"}
    page = {"pageid": 1, "title": "Fargo (TV series)", "description": "American television series", "extract": "x"}
    film = {"pageid": 2, "title": "Fargo (1996 film)", "description": "Film by Joel Coen", "extract": "Film."}
    stand_in.answer("/search/shows", json.dumps([{"show": show}]))
    stand_in.answer("/w/api.php", json.dumps({"query": {"pages": [film, page]}}))
    both = finder("TVmaze", "Wikipedia")
    assert find(both, "Fargo S01E01.mkv").choice.fields == {"Plot": ["Snow."]}
    assert find(both, "Fargo (1996).mkv").choice.fields == {"Summary": ["Film."]}
    assert find(both, "Fargo.mkv").status == "unsure"


def test_an_offline_site_starts_with_every_preset_off(db):
    assert list(Source.objects.values_list("name", "enabled")) == [(preset["name"], False) for preset in PRESETS]


def test_presets_are_valid_and_five_are_on():
    for preset in PRESETS:
        Source(**preset).clean_fields()
    on = {preset["name"] for preset in PRESETS if preset.get("enabled", True)}
    assert on == {"TVmaze", "Wikipedia", "Open Library", "MusicBrainz", "arXiv"}
