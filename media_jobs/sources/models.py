import math
import re
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, URLValidator
from django.db import models
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from media_jobs.matching.ids import PATTERNS
from media_jobs.matching.kinds import kind_in
from media_jobs.sources import xpaths
from wiki.resources.models import media_type_of

check_address = URLValidator(["http", "https"])


def check_id_urls(lines: str) -> None:
    for scheme, url in xpaths.labelled(lines):
        if scheme not in PATTERNS or "{id}" not in url:
            message = gettext("Start each line with one of %(schemes)s, and put {id} in its address.")
            raise ValidationError(message % {"schemes": ", ".join(PATTERNS)})
        check_address(url)


def xpath_field(label: str | Promise, help_text: str | Promise = "", *, blank: bool = True) -> models.CharField:
    return models.CharField(label, max_length=1000, blank=blank, validators=[xpaths.check], help_text=help_text)  # type: ignore[arg-type]


class Source(models.Model):
    """A site whose search finds descriptions (Patel 2022, figure 6)."""

    name = models.CharField(_("name"), max_length=100)
    enabled = models.BooleanField(_("ask this source"), default=True)
    note = models.CharField(_("note"), max_length=300, blank=True, help_text=_("Shown in the list of sources."))
    url = models.CharField(
        _("URL"),
        max_length=1000,
        validators=[check_address],
        help_text=_("The search address. The search words go at its end, or in place of {query} or {title}."),
    )
    id_urls = models.TextField(
        _("URLs by id"),
        blank=True,
        validators=[check_id_urls],
        help_text=_("Searches for an id, one a line, like “isbn | https://example.org/find?isbn={id}”."),
    )
    language = models.CharField(_("language"), max_length=20, default="en")
    path_terms = models.CharField(
        _("path terms"),
        max_length=500,
        blank=True,
        help_text=_("Words in a file's path or media type, with commas, like “TV Shows, video”. Empty suits all."),
    )
    test_values = models.TextField(_("test values"), blank=True, help_text=_("One file path a line."))

    item_xpath = xpath_field(_("item XPath"), _("Finds each result. The others are read inside it."), blank=False)
    title_xpath = xpath_field(_("title XPath"), blank=False)
    url_xpath = xpath_field(_("URL XPath"), _("The result's own page. Build it with concat() if need be."), blank=False)
    year_xpath = xpath_field(_("year XPath"))
    creator_xpath = xpath_field(_("creator XPath"))
    kind_xpath = xpath_field(_("kind XPath"), _("Words like “TV series” or “1979 film”."))
    id_xpath = xpath_field(_("id XPath"), _("IMDb, TMDB, ISBN, DOI or arXiv ids."))
    poster_xpath = xpath_field(_("poster XPath"), _("Read in the result, and failing that in its detail page."))
    fetch_detail = models.BooleanField(_("read the info XPaths from a detail page, not from the result"), default=True)
    detail_xpath = xpath_field(_("detail URL XPath"), _("Only if it differs from the result's own page."))
    info_xpaths = models.TextField(
        _("info XPaths"), validators=[xpaths.check_labelled], help_text=_("One “Label | xpath” a line.")
    )

    api_key_parameter = models.CharField(_("API key's parameter"), max_length=50, blank=True)
    api_key = models.CharField(_("API key"), max_length=500, blank=True)
    delay_seconds = models.FloatField(
        _("seconds between requests"), default=1, validators=[MinValueValidator(0), MaxValueValidator(60)]
    )
    is_api = models.BooleanField(_("this is a documented API, which robots.txt does not govern"), default=False)
    allow_private_address = models.BooleanField(_("this source is on a private network"), default=False)
    attribution = models.CharField(_("attribution"), max_length=300, blank=True)
    licence = models.CharField(_("licence"), max_length=100, blank=True)

    position = models.PositiveIntegerField(default=0, editable=False)
    changed = models.DateTimeField(default=timezone.now, editable=False)
    trouble = models.CharField(max_length=500, blank=True, editable=False)

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if math.isnan(self.delay_seconds):  # It passes both limits, and would spoil the host's shared pace.
            raise ValidationError({"delay_seconds": gettext("Enter a number.")})
        if not (self.language.isascii() and self.language.isprintable()):  # It is sent as a header.
            raise ValidationError({"language": gettext("Use a language code, like “en” or “pt-BR”.")})

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def terms(self) -> list[str]:
        return [term.strip().casefold() for term in self.path_terms.split(",") if term.strip()]

    @property
    def kind(self) -> str:
        """What every result is, if the path terms leave no doubt."""
        kinds = set(map(kind_in, self.terms))
        return kinds.pop() if len(kinds) == 1 else ""

    @property
    def tests(self) -> list[str]:
        return [line.strip() for line in self.test_values.splitlines() if line.strip()]

    def owns(self, url: str) -> bool:
        return urlsplit(url).netloc == urlsplit(self.url).netloc

    def suits(self, path: str, kinds: frozenset[str]) -> bool:
        """A term like `kind:book` suits whatever the matcher thinks may be a book."""
        facts = " ".join([path, media_type_of(path), *(f"kind:{kind}" for kind in kinds)]).casefold()
        return not self.terms or any(
            re.search(rf"(?<![^\W_]){re.escape(term.lstrip('.'))}", facts) for term in self.terms
        )
