"""What sort of work a file may hold, and what sort a source says that a result is."""

import re

FILM, TV, BOOK, COMIC, ALBUM, PAPER, OTHER = "film", "tv", "book", "comic", "album", "paper", "other"

_EXTENSIONS = {
    "mkv mp4 m4v avi mov wmv mpg mpeg webm flv ts m2ts vob ogv ogm divx rmvb iso 3gp mts wtv asf m2v ifo bup": {
        FILM,
        TV,
    },
    "epub mobi azw azw3 kfx prc fb2 lit djvu m4b aax aaxc txt rtf": {BOOK},
    "cbz cbr cb7": {COMIC},
    "pdf": {BOOK, PAPER},
    "mp3 flac ogg opus m4a aac wav wma aiff ape": {ALBUM, BOOK},
    "nfo opf srt sub ass vtt idx cue m3u jpg jpeg png gif webp md doc docx odt html zip": set(),
}
BY_EXTENSION = {ending: frozenset(kinds) for row, kinds in _EXTENSIONS.items() for ending in row.split()}

# The first that fits wins: a "film score" is no film, and a "television film" no series.
_WORDS = {
    OTHER: r"video game|franchise|film series|character|director|act(or|ress)|disambiguation|tv episode|episode of"
    r"|season of|song\b|podcast",
    ALBUM: r"albums?|soundtrack|score|music(?! film| documentary| tele)|ep|mixtape",
    FILM: r"films?|filme|movies?|cinema|documentary(?! (tv|television|series))",
    COMIC: r"comics?|manga|graphic novel",
    BOOK: r"(e-?|audio ?)?books?|novel(s|la|ization)?|memoir|play|poem|stor(y|ies)|(auto)?biography|essay",
    TV: r"tv|television|shows|(mini)?series|sitcom|anime",
    PAPER: r"papers?|preprints?|articles?|arxiv",
}


def kind_in(text: str) -> str:
    """The kind that words like "1979 film by Ridley Scott" or "TV Shows" name, if any."""
    text = re.split(r" by | based on ", text)[0]
    return next((kind for kind, pattern in _WORDS.items() if re.search(rf"(?i)\b({pattern})\b", text)), "")
