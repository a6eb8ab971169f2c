import mimetypes
import re
import unicodedata
from pathlib import Path
from posixpath import splitext
from typing import ClassVar
from urllib.parse import urlencode

from django.conf import settings
from django.core.exceptions import SuspiciousFileOperation
from django.db import models
from django.db.models.functions import Concat, Left
from django.db.models.lookups import Exact
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from wiki.core.addresses import address
from wiki.groups.models import ScopedQuerySet
from wiki.pages.fields import DerivedField
from wiki.pages.models import Page
from wiki.resources import storage

LONGEST_DESCRIPTION = 20_000
UNKNOWN_TYPE = "application/octet-stream"
EPUB, CBZ = "application/epub+zip", "application/vnd.comicbook+zip"
UNSHOWABLE = {
    "audio/x-ape",
    "audio/x-ms-wma",
    "image/tiff",
    "video/mp2t",
    "video/mpeg",
    "video/x-flv",
    "video/x-ms-wmv",
    "video/x-msvideo",
}

# Python's own table and not the machine's, so that every server agrees.
_types = mimetypes.MimeTypes()
for _extension, _type in {
    ".3g2": "video/3gpp2",
    ".3gp": "video/3gpp",
    ".ape": "audio/x-ape",
    ".avif": "image/avif",
    ".azw3": "application/vnd.amazon.mobi8-ebook",
    ".cbr": "application/vnd.comicbook-rar",
    ".cbz": CBZ,
    ".divx": "video/x-msvideo",
    ".djvu": "application/x-djvu",
    ".docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    ".epub": EPUB,
    ".fb2": "application/x-fictionbook+xml",
    ".flac": "audio/flac",
    ".flv": "video/x-flv",
    ".hif": "image/heif",
    ".jfif": "image/jpeg",
    ".m4a": "audio/mp4",
    ".m4b": "audio/mp4",
    ".m4v": "video/mp4",
    ".md": "text/markdown",
    ".mkv": "video/x-matroska",
    ".mobi": "application/x-mobipocket-ebook",
    ".mpo": "image/jpeg",
    ".ogg": "audio/ogg",
    ".ogv": "video/ogg",
    ".vob": "video/mpeg",
    ".vtt": "text/vtt",
    ".webp": "image/webp",
    ".wma": "audio/x-ms-wma",
    ".wmv": "video/x-ms-wmv",
    **dict.fromkeys((".m2ts", ".mts", ".ts"), "video/mp2t"),
    **dict.fromkeys((".ass", ".ssa"), "text/plain"),
    **dict.fromkeys((".ini", ".json", ".log", ".nfo", ".rst", ".srt", ".toml", ".yaml", ".yml"), "text/plain"),
}.items():
    _types.add_type(_type, _extension)


def media_type_of(name: str) -> str:
    return _types.types_map[True].get(splitext(name)[1].lower(), UNKNOWN_TYPE)


def sortable(name: str) -> str:
    """Ignores case and accents, and puts "Part 2" before "Part 10"."""
    letters = name.casefold()
    if not letters.isascii():
        letters = "".join(c for c in unicodedata.normalize("NFKD", letters) if not unicodedata.combining(c))
    return re.sub(r"\d+", lambda number: number[0].zfill(8), letters)


def is_within(folder: str) -> Exact:
    """Select what lies in a folder, at any depth. `startswith` would ignore case on SQLite."""
    return Exact(Left(Concat("folder", models.Value("/")), len(folder) + 1), f"{folder}/")


def folder_url(page: Page, folder: str) -> str:
    url = address("wiki:files", page.group.slug, page.slug)
    return f"{url}?{urlencode({'folder': folder})}" if folder else url


class ResourceQuerySet(ScopedQuerySet["Resource"]):
    path_to_group = "page__group__"

    def items(self) -> "ResourceQuerySet":
        """Files and catalogue entries, but not folders."""
        return self.exclude(kind=Resource.Kind.FOLDER)


class ResourcesOutsideTrash(models.Manager["Resource"]):
    def get_queryset(self) -> ResourceQuerySet:
        return ResourceQuerySet(self.model, using=self._db).filter(trashed=None, page__trashed=None)


ResourceManager = ResourcesOutsideTrash.from_queryset(ResourceQuerySet)


class Resource(models.Model):
    """An entry in a page's folder. The row keeps its id, and so its description and views, when the file moves."""

    class Kind(models.IntegerChoices):
        FOLDER = 0, _("Folder")
        FILE = 1, _("File")
        ENTRY = 2, _("Catalogue entry")

    page = models.ForeignKey(Page, models.CASCADE, related_name="resources", db_index=False)
    folder = models.CharField(max_length=storage.LONGEST_PATH, blank=True)  # Like "Films/Silent"; empty at the top.
    name = models.CharField(max_length=storage.LONGEST_NAME)
    kind = models.PositiveSmallIntegerField(choices=Kind, default=Kind.FILE)
    size = models.PositiveBigIntegerField(default=0)
    sort_name = DerivedField(max_length=storage.LONGEST_NAME, editable=False, blank=True)
    described_by_person = models.BooleanField(default=False)  # Then no job may change the description.
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(null=True, default=timezone.now)
    modified = models.DateTimeField(null=True, default=timezone.now)
    # Checksums of the pictures in `artwork`. Zero means that there is none, and null that none was tried yet.
    poster = models.PositiveBigIntegerField(default=0)
    thumbnail = models.PositiveBigIntegerField(null=True, blank=True)
    trashed = models.DateTimeField(null=True, blank=True)
    trashed_with = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="+")  # A folder.
    description = models.TextField(_("description"), blank=True)

    objects = ResourceManager()
    with_trash: ClassVar[models.Manager["Resource"]] = models.Manager()

    class Meta:
        indexes = [models.Index(fields=["page", "folder", "trashed", "kind", "sort_name"])]
        constraints = [
            models.UniqueConstraint(
                fields=["page", "folder", "name"], condition=models.Q(trashed=None), name="wiki_resource_path"
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return folder_url(self.page, self.path) if self.is_folder else address("wiki:resource", self.pk)

    def derive_sort_name(self) -> str:
        return sortable(self.name)

    def contents(self) -> "models.QuerySet[Resource]":
        """All that is in a folder, at any depth."""
        if not self.is_folder:
            return Resource.objects.none()
        return self.page.resources.filter(is_within(self.path))

    @property
    def file_url(self) -> str:
        return address("wiki:resource_file", self.pk)

    @property
    def embedded_url(self) -> str:
        """The file's URL for use inside a page. Fetching it is not logged as a view of the file."""
        return f"{self.file_url}?embedded"

    @property
    def download_url(self) -> str:
        return f"{self.embedded_url}&download"

    @property
    def picture_url(self) -> str:
        """The poster, or else the thumbnail, or else nothing."""
        version = self.poster or self.thumbnail
        return f"{address('wiki:resource_picture', self.pk)}?v={version}" if version else ""

    @property
    def is_folder(self) -> bool:
        return self.kind == self.Kind.FOLDER

    @property
    def has_file(self) -> bool:
        return self.kind == self.Kind.FILE

    @property
    def title(self) -> str:
        return splitext(self.name)[0] if self.has_file else self.name

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.name}" if self.folder else self.name

    @property
    def file(self) -> Path:
        return storage.locate(self.page_id, self.path, self.page.mount)

    def reachable_file(self) -> Path | None:
        """Return the file, unless it is missing, leads out of its folder, or is on a disk that does not answer."""
        try:
            return file if self.has_file and (file := self.file).is_file() else None
        except (OSError, SuspiciousFileOperation):
            return None

    @property
    def media_type(self) -> str:
        return media_type_of(self.name) if self.has_file else ""

    @property
    def is_showable(self) -> bool:
        """Whether a browser can show the file. Some formats of pictures, films and sound work in none."""
        return self.media_type not in UNSHOWABLE

    @property
    def medium(self) -> str:
        """Names the icon and the viewer: folder, entry, video, audio, image, text or document."""
        if not self.has_file:
            return "folder" if self.is_folder else "entry"
        family = self.media_type.partition("/")[0]
        return family if family in ("video", "audio", "image", "text") else "document"


class FormerPath(models.Model):
    """Where a file was, so that what embeds it there still shows it."""

    resource = models.ForeignKey(Resource, models.CASCADE, related_name="+")
    page = models.ForeignKey(Page, models.CASCADE, related_name="+")
    path = models.TextField()

    def __str__(self) -> str:
        return self.path


class ResourceText(models.Model):
    """The words inside a file, for search. Empty if it has none that can be read."""

    resource = models.OneToOneField(Resource, models.CASCADE, primary_key=True, related_name="extracted")
    text = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.text[:50]


class Progress(models.Model):
    """How far a member has played or read a file. It is part of their history, and nobody else sees it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    resource = models.ForeignKey(Resource, models.CASCADE, related_name="progress")
    # Where to carry on: seconds, or a book's chapter or page plus the fraction of it. Zero after reaching the end.
    position = models.FloatField(default=0)
    share = models.FloatField(default=0)  # The position as a part of the whole, from 0 to 1.
    finished = models.BooleanField(default=False)  # It stays so while they go through the file again.
    updated = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "resource"], name="wiki_progress_once")]

    def __str__(self) -> str:
        return f"{self.percentage}%"

    @property
    def percentage(self) -> int:
        return round(self.share * 100)

    @property
    def furthest_share(self) -> float:
        return 1.0 if self.finished else self.share
