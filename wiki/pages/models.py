from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from wiki.groups.models import Group, ScopedQuerySet

LONGEST_PAGE = 512 * 1024


class PageQuerySet(ScopedQuerySet["Page"]):
    pass


class Page(models.Model):
    """A wiki page as it stands. Its text is also that of its latest revision."""

    class Kind(models.TextChoices):
        STANDARD = "standard", _("Article")
        MEDIA_LIST = "media_list", _("Media list")

    group = models.ForeignKey(Group, models.CASCADE, related_name="pages", db_index=False)
    slug = models.SlugField(max_length=120, allow_unicode=True, db_index=False)
    title = models.CharField(_("title"), max_length=200)
    kind = models.CharField(_("kind"), max_length=16, choices=Kind, default=Kind.STANDARD)
    text = models.TextField(_("text"), blank=True)
    html = models.TextField(blank=True)
    revision = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(null=True, default=timezone.now)
    updated = models.DateTimeField(null=True, default=timezone.now)

    objects = PageQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "slug"], name="wiki_page_slug")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("wiki:page", args=[self.group.slug, self.slug])

    @property
    def is_media_list(self) -> bool:
        return self.kind == self.Kind.MEDIA_LIST


class Revision(models.Model):
    page = models.ForeignKey(Page, models.CASCADE, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    text = models.TextField(blank=True)
    reason = models.CharField(max_length=200, blank=True)
    created = models.DateTimeField(null=True, default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "number"], name="wiki_revision_number")]

    def __str__(self) -> str:
        return f"{self.page} r{self.number}"
