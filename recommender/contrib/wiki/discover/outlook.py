"""Tells an author how their draft compares with the threads that have drawn a crowd here (Samet 2009, section 3)."""

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from recommender.contrib.wiki.discover.models import DraftForecast
from recommender.engine.popularity.draft import NOTABLE, DraftModel
from wiki.core.types import SignedInRequest
from wiki.groups.access import access_group, require
from wiki.groups.models import Level

LONGEST_READ = 20_000


@require_POST
@login_required
def outlook(request: SignedInRequest, slug: str) -> HttpResponse:
    """Only three outlooks are told, so that the weight of a word in a private group's threads cannot be read off."""
    require(request.user, access_group(request.user, slug), Level.POST)
    if not (forecast := DraftForecast.objects.first()):
        return JsonResponse({"outlook": ""})
    title, text = (request.POST.get(name, "")[:LONGEST_READ] for name in ("title", "text"))
    ratio = DraftModel(**forecast.model).odds_ratio(title, text, settings.LANGUAGE_CODE)
    if ratio >= NOTABLE:
        return JsonResponse({"outlook": _("Outlook: threads like this one have drawn a crowd more often than most.")})
    if ratio <= 1 / NOTABLE:
        return JsonResponse({"outlook": _("Outlook: threads like this one have drawn a crowd less often than most.")})
    return JsonResponse({"outlook": _("Outlook: threads like this one have drawn about as many people as most.")})
