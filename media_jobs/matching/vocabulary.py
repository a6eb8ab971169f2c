"""The words of a name, sorted by what they say of a title that they stand beside."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from media_jobs.matching.text import fold, words

WORD = re.compile(
    r"(?P<mark>[()\[\]{};|~•–—@]|\s-|-\s|--|-(?=[A-Z]\w+ [A-Z]))|\d+\.\d[^\W_]*|(?:[^\W_]|(?<=\w)['’](?=\w))+"
)
LIKE_A_TAG = re.compile(
    r"(?i:(?!\d+(?:st|nd|rd|th|s|\.[05])$)(?=.*\d)(?=.*[a-z.])[a-z\d.]+|0\d+|\d{5,}|\w{2,5}(?:sub|subs|dub))"
    r"|[a-z][A-Z]{2}\w*|[A-Z]{2,}[a-z]{2}\w*"
)


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Said of a copy of a work, and hardly ever in a title: its format, tool, device, source, language or state.
TAGS = _set(
    """aac ac3 atmos av1 avc avi azw bdmv bdrip bluray brrip cd divx djvu doc docx dolby dts dvd dvdr dvdrip dvdscr
    ebook ebooks epub fhd flac fps hd hdcam hdr hdrip hdtv hevc hq html imax iso kbps kepub laserdisc lq m4b mkv mobi
    dvdrw mov mpeg mpg ntsc pdf remux rtf sbs sd sdr telesync txt uhd vcd vhs vob webdl webrip wmv ws xvid
    calibre ffmpeg handbrake jellyfin kodi makemkv plex tivo dvr pvr usb torrent
    android appletv chromecast ereader ipad iphone ipod kindle kobo ps3 psp roku xbox
    amzn audible bbc criterion gutenberg hbo hulu imdb iplayer itunes itv librivox netflix pbs youtube yify yts www
    dub dubbed dublado eng engsub esub esubs ger hardcoded hardsub hardsubs ita legendado lektor multisub napisy rus
    subbed subs subtitled subtitles subtitulado truefrench vf vff vo vose vost vostfr
    abridged annotated audiobook colorized colourised commentary compressed converted cropped deinterlaced downloaded
    drm encode encoded fullscreen letterbox letterboxed narrated nodrm ocr optimized recoded reencode reencoded remaster
    remastered repack resized ripped scanned starring transcode transcoded unabridged uncensored uncut unrated unwatched
    upscale upscaled widescreen boxset hardcover paperback reprint compress workprint"""
)
# Said of a copy too, but titles use them as well: "Scary Movie", "Night Watch".
REMARKS = _set(
    """backup copy download draft duplicate export file final fixed folder import merged output recorded rip rips
    sample save saved scan temp test upload version edit edited edition ed cut print release reissue retail proper
    original official restored restoration extended theatrical directors collectors anniversary special deluxe limited
    revised illustrated translated translation complete entire full whole box set collection bonus
    movie movies film films feature cartoon cartoons anime documentary trailer show series season seasons episode
    episodes ep eps pilot finale premiere book books novel text audio disc disk tape track side
    quality res resolution size smaller searchable
    free online watch watched seen stream streaming read unread keep
    tv web blu ray pal region cam dual multi stereo surround mono sub matte mobile phone tablet laptop apple amazon
    arabic bengali cantonese chinese czech danish dutch english finnish french german greek hebrew hindi hungarian
    indonesian italian japanese korean malayalam mandarin norwegian persian polish portuguese romanian russian spanish
    swedish tamil telugu thai turkish ukrainian vietnamese deutsch espanol francais latino castellano
    pelicula filme ganzer completo completa complet unknown kopie copia copie 1
    kids redux shortcut rated disney disneys pixar dreamworks page pages
    action animation classic classics comedy drama fantasy fiction horror nonfiction romance scifi thriller western
    mon tue wed thu fri sat jan feb apr jun jul aug sep oct nov dec"""
)
# They make the file something else: a work about the title, or somebody's own record that shares its name.
OTHER_MATTERS = _set(
    """analysis companion essay essays explained guide homework interview lecture lesson making notes parody questions
    quiz reaction recap review reviews screenplay script soundtrack ost spoof study summary tribute tutorial walkthrough
    workbook worksheet coursework revision fanfic gameplay karaoke lyrics sequel prequel remake
    birthday ceremony concert costume graduation holiday holidays honeymoon our party recital rehearsal reunion school
    tour trip vacation visit wedding
    application bill contract cv form invoice letter manual payslip receipt report resume statement ticket tickets"""
)
# These say nothing by themselves: "Big Fish" and "big file".
JOINING = _set(
    """a an and at by de en for from in my of off on the to vs with
    all bad best better big clean good high large low main new old small"""
)
# Between a title and the number of its sequel.
COUNTING = _set("chapter part pt vol volume")


class Sort(Enum):
    TAG = auto()
    REMARK = auto()
    JOINING = auto()
    NUMBER = auto()
    OTHER_MATTER = auto()
    PLAIN = auto()


@dataclass(frozen=True)
class Word:
    text: str
    letters: str
    start: int
    field: int  # Punctuation parts a name into fields.
    sort: Sort

    @property
    def is_telling(self) -> bool:
        return self.sort in (Sort.PLAIN, Sort.OTHER_MATTER)


Words = tuple[Word, ...]


@lru_cache(maxsize=2000)
def words_of(name: str) -> Words:
    found, field = [], 0
    for match in WORD.finditer(name):
        if match["mark"]:
            field += 1
        else:
            letters = "".join(words(match[0]))
            found.append(Word(match[0], letters, match.start(), field, _sort_of(match[0], letters)))
    return tuple(found)


def says_nothing(name: str) -> bool:
    """Whether a name has no telling word, like "New folder" and "dvd rip 2"."""
    return not any(word.is_telling for word in words_of(name))


def _sort_of(text: str, letters: str) -> Sort:
    if letters in TAGS or LIKE_A_TAG.fullmatch(text):
        return Sort.TAG
    if letters in REMARKS:
        return Sort.REMARK
    if letters in JOINING or letters in COUNTING or text.lower().endswith(("'s", "’s")):
        return Sort.JOINING
    return Sort.NUMBER if fold(letters).key.isdigit() else Sort.OTHER_MATTER if letters in OTHER_MATTERS else Sort.PLAIN
