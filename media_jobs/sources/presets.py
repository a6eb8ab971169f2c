"""The sources that a new site starts with."""

from typing import Any

from django.conf import settings

OPEN_LIBRARY = "https://openlibrary.org/search.json?limit=10&fields=key,title,author_name,first_publish_year,cover_i&"
WIKIPEDIA = (
    "https://en.wikipedia.org/w/api.php?action=query&format=json&formatversion=2&redirects=1"
    "&prop=extracts%7Cdescription%7Cpageimages%7Cpageprops&exintro=1&explaintext=1&ppprop=disambiguation"
    "&piprop=thumbnail&pithumbsize=480&pilicense=any&"
)
MUSICBRAINZ = "https://musicbrainz.org/ws/2/release-group/?limit=15&"
IMDB_LINK = "//a[contains(@class,'ipc-metadata-list-summary-item__t')]"


def if_present(node: str, value: str) -> str:
    """XPath 1.0 has no conditional, but a substring can be empty."""
    return f"substring({value}, 1, 999 * count({node}))"


PRESETS: list[dict[str, Any]] = [
    {
        "name": "TVmaze",
        "url": "https://api.tvmaze.com/search/shows?q={title}",
        "id_urls": "imdb | https://api.tvmaze.com/lookup/shows?imdb={id}\n"
        "tvdb | https://api.tvmaze.com/lookup/shows?thetvdb={id}\n"
        "tvmaze | https://api.tvmaze.com/shows/{id}",
        "path_terms": "kind:tv",
        "test_values": "TV Shows/Star Wars Rebels/Season 1/S01E01.mkv",
        "item_xpath": "//show | /json[url]",
        "title_xpath": "name",
        "url_xpath": "url",
        "year_xpath": "premiered",
        "id_xpath": "externals/imdb",
        "poster_xpath": "image/medium",
        "fetch_detail": False,
        "info_xpaths": "Plot | summary\nGenres | genres",
        "delay_seconds": 0.5,
        "is_api": True,
        "licence": "CC BY-SA",
    },
    {
        "name": "Open Library",
        "url": OPEN_LIBRARY + "q={query}",
        "id_urls": f"isbn | {OPEN_LIBRARY}q=isbn:{{id}}\nopenlibrary | {OPEN_LIBRARY}q=key:/works/{{id}}",
        "path_terms": "kind:book, kind:comic",
        "test_values": "Books/Frank Herbert - Dune.epub",
        "item_xpath": "//docs",
        "title_xpath": "title",
        "url_xpath": "key",
        "year_xpath": "first_publish_year",
        "creator_xpath": "author_name",
        "kind_xpath": "'book'",
        "poster_xpath": if_present("cover_i", "concat('https://covers.openlibrary.org/b/id/', cover_i, '-L.jpg')"),
        "detail_xpath": "concat(key, '.json')",
        "info_xpaths": "Summary | /json/description/value | /json/description[not(*)]\n"
        "Subjects | /json/subjects[position() <= 5]",
        "is_api": True,
    },
    {
        "name": "Wikipedia",
        "url": WIKIPEDIA + "generator=search&gsrlimit=15&gsrsearch={query}%20{kind}",
        "id_urls": f"wikipedia | {WIKIPEDIA}titles={{id}}",
        "path_terms": "kind:film, kind:tv, kind:book, kind:comic, kind:album",
        "test_values": "Films/Alien (1979).mkv",
        "item_xpath": "//pages[pageid and not(pageprops/disambiguation)]",
        "title_xpath": "title",
        "url_xpath": "concat('/?curid=', pageid)",
        "year_xpath": "description | terms/description",
        "creator_xpath": "substring-after(description, ' by ')",
        "kind_xpath": "concat(description, terms/description, '.')",
        "poster_xpath": "thumbnail/source",
        "fetch_detail": False,
        "info_xpaths": "Summary | extract",
        "is_api": True,
        "licence": "CC BY-SA 4.0",
    },
    {
        "name": "MusicBrainz",
        "url": MUSICBRAINZ + "dismax=true&query={query}",
        "id_urls": f"musicbrainz | {MUSICBRAINZ}query=rgid:{{id}}",
        "path_terms": "kind:album",
        "test_values": "Music/Radiohead/OK Computer/01 Airbag.flac",
        "item_xpath": "//release-group",
        "title_xpath": "title",
        "url_xpath": "concat('/release-group/', @id)",
        "year_xpath": "first-release-date",
        "creator_xpath": "artist-credit//artist/name",
        "detail_xpath": "concat('/ws/2/release-group/', @id, '?fmt=json&inc=artists+genres')",
        "info_xpaths": "Album | /json/title\nArtist | /json/artist-credit/name\nReleased | /json/first-release-date\n"
        "Genres | /json/genres[position() <= 5]/name",
        "delay_seconds": 1.1,
        "is_api": True,
        "licence": "CC0; genres CC BY-NC-SA 3.0",
    },
    {
        "name": "arXiv",
        "url": "https://export.arxiv.org/api/query?max_results=10&search_query=ti:%22{title}%22",
        "id_urls": "arxiv | https://export.arxiv.org/api/query?id_list={id}",
        "path_terms": "kind:paper",
        "test_values": "Papers/Heat-bath random walks with Markov bases.pdf",
        "item_xpath": "//entry[not(contains(id, '/api/errors'))]",
        "title_xpath": "title",
        "url_xpath": "link[@rel='alternate']",
        "year_xpath": "published",
        "creator_xpath": "author/name",
        "id_xpath": "doi",
        "fetch_detail": False,
        "info_xpaths": "Title | title\nAbstract | summary\nAuthors | author/name\nCategories | category/@term",
        "delay_seconds": 3,
        "is_api": True,
        "attribution": "Thank you to arXiv for use of its open access interoperability.",
        "licence": "CC0",
    },
    {
        "name": "TMDB",
        "enabled": False,
        "note": "Needs an API key. Its terms forbid commercial use, machine learning, and keeping data over 6 months.",
        "url": "https://api.themoviedb.org/3/search/movie?query={title}",
        "id_urls": "tmdb | https://api.themoviedb.org/3/movie/{id}\n"
        "imdb | https://api.themoviedb.org/3/find/{id}?external_source=imdb_id",
        "path_terms": "kind:film",
        "test_values": "Films/The Matrix (1999).mkv",
        "item_xpath": "//results | //movie_results | /json[title]",
        "title_xpath": "title",
        "url_xpath": "concat('https://www.themoviedb.org/movie/', id)",
        "year_xpath": "release_date",
        "poster_xpath": if_present("poster_path", "concat('https://image.tmdb.org/t/p/w500', poster_path)"),
        "detail_xpath": "concat('/3/movie/', id)",
        "info_xpaths": "Plot | /json/overview\nGenres | /json/genres/name",
        "api_key_parameter": "api_key",
        "delay_seconds": 0.1,
        "is_api": True,
        "attribution": "This product uses the TMDB API but is not endorsed or certified by TMDB.",
    },
    {
        "name": "Google Books",
        "enabled": False,
        "note": "Needs an API key.",
        "url": "https://www.googleapis.com/books/v1/volumes?q={query}",
        "id_urls": "isbn | https://www.googleapis.com/books/v1/volumes?q=isbn:{id}",
        "path_terms": "kind:book",
        "test_values": "Books/Adrian Tchaikovsky - Children of Time.epub",
        "item_xpath": "//items/volumeInfo",
        "title_xpath": "title",
        "url_xpath": "canonicalVolumeLink",
        "year_xpath": "publishedDate",
        "creator_xpath": "authors",
        "id_xpath": "industryIdentifiers/identifier",
        "poster_xpath": "imageLinks/thumbnail",
        "fetch_detail": False,
        "info_xpaths": "Summary | description\nGenres | categories",
        "api_key_parameter": "key",
        "is_api": True,
        "attribution": "Powered by Google",
    },
    {
        "name": "IMDb",
        "enabled": False,
        "note": "Its robots.txt forbids search, and its terms forbid scraping.",
        "url": "https://www.imdb.com/find?q={title}",
        "id_urls": "imdb | https://www.imdb.com/find?q={id}",
        "path_terms": "kind:film, kind:tv",
        "test_values": "TV Shows/Archer (2009).mp4",
        "item_xpath": "//li[contains(@class,'find-title-result')]",
        "title_xpath": IMDB_LINK,
        "url_xpath": IMDB_LINK,
        "year_xpath": "//ul[1]/li[1]",
        "kind_xpath": "concat(//ul[1]/li[2], substring('film', 1, 4 * not(//ul[1]/li[2])))",
        "poster_xpath": "//meta[@property='og:image']/@content",
        "info_xpaths": "Plot | //span[@data-testid='plot-xl']\n"
        "Genres | //div[@data-testid='genres' or @data-testid='interests']//a",
    },
    {
        "name": "Goodreads",
        "enabled": False,
        "note": "Its robots.txt forbids search.",
        "url": "https://www.goodreads.com/search?q={query}",
        "path_terms": "kind:book",
        "test_values": "Books/Suzanne Collins - The Hunger Games.epub",
        "item_xpath": "//tr[@itemtype='http://schema.org/Book']",
        "title_xpath": "//a[@class='bookTitle']",
        "url_xpath": "substring-before(concat(//a[@class='bookTitle']/@href, '?'), '?')",
        "year_xpath": "substring-after(//span[contains(@class,'greyText')], 'published')",
        "creator_xpath": "//a[@class='authorName']",
        "poster_xpath": "//meta[@property='og:image']/@content",
        "info_xpaths": "Summary | (//div[@data-testid='description'])[1]\n"
        "Genres | //div[@data-testid='genresList']//a[contains(@href,'/genres/')]",
    },
]


def install(using: str, plan: list | None = None, **kwargs: Any) -> None:
    """Add the presets, but only when the table is new, so that a preset that the admin deleted stays away."""
    if any(step.app_label == "media_jobs" and step.name == "0001_initial" and not back for step, back in plan or ()):
        sources = kwargs["apps"].get_model("media_jobs", "Source").objects.using(using)
        offline = {"enabled": False} if getattr(settings, "WAYPOST_OFFLINE", False) else {}
        for position, preset in enumerate(PRESETS):
            sources.create(position=position, **preset | offline)
