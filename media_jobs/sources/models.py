from urllib.parse import urlsplit

from django.core.validators import URLValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from media_jobs.sources import xpaths
from wiki.resources.models import media_type_of


class Source(models.Model):
    """A site whose search finds descriptions (Patel 2022, figure 6)."""

    name = models.CharField(_("name"), max_length=100)
    url = models.CharField(
        _("URL"),
        max_length=1000,
        validators=[URLValidator(["http", "https"])],
        help_text=_("The search address. The title is added at its end."),
    )
    language = models.CharField(_("language"), max_length=20, default="en")
    path_terms = models.CharField(
        _("path terms"),
        max_length=500,
        blank=True,
        help_text=_("Words in a file's path or media type, with commas, like “TV Shows, video”. Empty suits all."),
    )
    info_xpaths = models.TextField(
        _("info XPaths"), validators=[xpaths.check_labelled], help_text=_("One “Label | xpath” a line.")
    )
    item_xpath = models.CharField(_("item XPath"), max_length=1000, validators=[xpaths.check])
    title_xpath = models.CharField(_("title XPath"), max_length=1000, validators=[xpaths.check])
    url_xpath = models.CharField(_("URL XPath"), max_length=1000, validators=[xpaths.check])
    test_values = models.TextField(_("test values"), blank=True, help_text=_("One file path a line."))
    allow_private_address = models.BooleanField(_("this source is on a private network"), default=False)
    position = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    def suits(self, path: str) -> bool:
        terms = [term.strip().casefold() for term in self.path_terms.split(",") if term.strip()]
        return not terms or any(term in f"{path} {media_type_of(path)}".casefold() for term in terms)
