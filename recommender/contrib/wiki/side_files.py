"""Subtitles, metadata and artwork go with a work, and are nothing to recommend by themselves."""

from posixpath import splitext

from django.db.models import Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Concat, Left, Length

from wiki.models import Page, Resource

SUBTITLES = "srt|vtt|ass|ssa|sub|idx|sup|smi|sbv|ttml|lrc"
METADATA = r"nfo|opf|cue|m3u8?|pls|sfv|md5|par2|xmp|aae|edl|bif|tbn|thm|info\.json"
ARTWORK = "poster|cover|folder|thumb|thumbnail|fanart|backdrop|banner|landscape|clearart|clearlogo|discart|keyart"
ARTWORK_ALONE = r"front|back|disc|logo|background|albumart[^.]*|season[ _-]?(\d+|specials|all)"
NAMES = (
    rf"\.({SUBTITLES}|{METADATA})$"
    rf"|((^|\S[-.])({ARTWORK})-?\d?|^({ARTWORK_ALONE}))\.(jpe?g|png|webp)$"
    r"|^(\.|thumbs\.db$|desktop\.ini$)"
)
PICTURES = (".jpg", ".png")
ANY_PICTURE = r"\.(jpe?g|jfif|png|gif|webp|avif|svg|bmp|tiff?|hei[cf]|ico)$"
WORKS = (".mp4", ".mkv", ".m4v", ".avi", ".webm", ".mp3", ".m4a", ".m4b", ".flac", ".epub")


def is_side_file() -> Q:
    """Known by its name, or for being a picture that is named as a work beside it is."""
    stem = Left(OuterRef("name"), Length(OuterRef("name")) - len(".jpg"))
    works = Resource.with_trash.filter(
        page=OuterRef("page"),
        folder=OuterRef("folder"),
        name__in=[Concat(stem, Value(extension)) for extension in WORKS],
        trashed=None,
    )
    is_picture = Q(*(("name__endswith", extension) for extension in PICTURES), _connector=Q.OR)
    return Q(kind=Resource.Kind.FILE) & (Q(name__iregex=NAMES) | (is_picture & Q(Exists(works))))


def is_illustration() -> Q:
    """Select the pictures of pages that are not libraries. They belong to their page's text."""
    return Q(kind=Resource.Kind.FILE, name__iregex=ANY_PICTURE) & ~Q(page__kind=Page.Kind.MEDIA_LIST)


def pictures_of(resource: Resource) -> QuerySet[Resource]:
    """Find the pictures that count as side files only while this file is there."""
    stem, extension = splitext(resource.name)
    names = [stem + picture for picture in PICTURES if extension in WORKS]
    return Resource.objects.filter(page=resource.page_id, folder=resource.folder, name__in=names)
