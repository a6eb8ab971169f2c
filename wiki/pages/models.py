from datetime import UTC, datetime
from typing import ClassVar

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from wiki.core.addresses import address
from wiki.groups.models import Group, ScopedQuerySet
from wiki.markup.names import LONGEST_KEY, key_of
from wiki.pages.fields import DerivedField

LONGEST_PAGE = 512 * 1024
# As the time at which a page or file was trashed, this says that it has left the trash and its rows are being deleted.
PURGED = datetime(1970, 1, 1, tzinfo=UTC)


class Format(models.TextChoices):
    MARKDOWN = "markdown", _("Markdown")
    WIKITEXT = "wikitext", _("Yioop wiki markup")


class PageQuerySet(ScopedQuerySet["Page"]):
    def brief(self) -> "PageQuerySet":
        """Leave out the pages' long columns, which lists do not need."""
        return self.defer("text", "html")


class PagesOutsideTrash(models.Manager["Page"]):
    def get_queryset(self) -> PageQuerySet:
        return PageQuerySet(self.model, using=self._db).filter(trashed=None)


PageManager = PagesOutsideTrash.from_queryset(PageQuerySet)


class Page(models.Model):
    """A wiki page as it stands. Its text is also that of its latest revision."""

    class Kind(models.TextChoices):
        STANDARD = "standard", _("Article")
        MEDIA_LIST = "media_list", _("Media list")
        PRESENTATION = "presentation", _("Presentation")
        ALIAS = "alias", _("Alias")

    group = models.ForeignKey(Group, models.CASCADE, related_name="pages", db_index=False)
    parent = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="children")
    position = models.PositiveIntegerField(default=0)  # Orders siblings. There may be gaps, and ids settle ties.
    slug = models.CharField(max_length=120)
    title = models.CharField(_("title"), max_length=200)
    key = DerivedField(max_length=LONGEST_KEY, editable=False, blank=True)
    kind = models.CharField(_("kind"), max_length=16, choices=Kind, default=Kind.STANDARD)
    format = models.CharField(_("format"), max_length=10, choices=Format, default=Format.MARKDOWN)
    language = models.CharField(_("language"), max_length=35, blank=True)
    tags = models.JSONField(_("tags"), default=list, blank=True)
    is_front = models.BooleanField(default=False)  # Whether its group opens on it.
    is_template = models.BooleanField(default=False)  # Whether it is offered as a start for new pages.
    mount = models.CharField(max_length=1000, blank=True)  # A server folder that holds the page's files.
    revision = models.PositiveIntegerField(default=0)
    stale = models.PositiveIntegerField(default=0)  # Changes to what `html` links to or embeds since it was made.
    created = models.DateTimeField(null=True, default=timezone.now)
    updated = models.DateTimeField(null=True, default=timezone.now)
    trashed = models.DateTimeField(null=True, blank=True)
    html = models.TextField(blank=True)
    text = models.TextField(_("text"), blank=True)

    objects = PageManager()
    with_trash: ClassVar[models.Manager["Page"]] = models.Manager()

    class Meta:
        indexes = [
            models.Index(fields=["group", "key", "parent"], name="wiki_page_titles"),
            models.Index(fields=["group", "id"], name="wiki_page_newest"),
            models.Index(fields=["group", "parent", "position", "id"], name="wiki_page_siblings"),
            models.Index(fields=["group"], condition=models.Q(is_template=True), name="wiki_page_templates"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["group", "slug"], name="wiki_page_slug"),
            models.UniqueConstraint(fields=["group"], condition=models.Q(is_front=True), name="wiki_one_front_page"),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return address("wiki:page", self.group.slug, self.slug)

    def derive_key(self) -> str:
        return key_of(self.title)

    @property
    def place(self) -> str:
        """All that a decision to move it rests on."""
        return f"{self.parent_id or ''}:{self.position}"

    @property
    def is_media_list(self) -> bool:
        return self.kind == self.Kind.MEDIA_LIST


class Revision(models.Model):
    SETTINGS = ("kind", "language", "tags")

    page = models.ForeignKey(Page, models.CASCADE, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    format = models.CharField(max_length=10, choices=Format, default=Format.MARKDOWN)
    settings = models.JSONField(null=True)  # The page's; an importer may not know them.
    reason = models.CharField(max_length=200, blank=True)
    created = models.DateTimeField(null=True, default=timezone.now)
    text = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "number"], name="wiki_revision_number")]

    def __str__(self) -> str:
        return f"{self.page} r{self.number}"

    def get_absolute_url(self) -> str:
        """The changes that this revision made."""
        return address("wiki:page_diff", self.page.group.slug, self.page.slug, self.number)


class FormerName(models.Model):
    """A title and address that a page had, and which still lead to it."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="former_names")
    left_group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="+")  # If it was in another then.
    key = models.CharField(max_length=LONGEST_KEY, db_index=True)
    slug = models.CharField(max_length=120, db_index=True)

    def __str__(self) -> str:
        return self.key


class Link(models.Model):
    """A title that a text names, and what that meant when it was first found. An empty key is the text's own page.

    The text keeps its words. `target` and `files` keep its meaning when the title or a file's path is used again.
    """

    key = models.CharField(max_length=LONGEST_KEY, db_index=True, blank=True)
    embeds = models.BooleanField()  # Whether it uses that page's files.
    target = models.ForeignKey(Page, models.SET_NULL, null=True, related_name="+")
    files = models.JSONField(default=dict)  # Each file's id, by its path as written.

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.key


class PageLink(Link):
    source = models.ForeignKey(Page, models.CASCADE, related_name="links")


class Presence(models.Model):
    """Someone who has a page open in the editor. The editor renews it, and it is deleted soon after that stops."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    seen = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "user"], name="wiki_one_presence")]

    def __str__(self) -> str:
        return f"{self.user} on {self.page}"
