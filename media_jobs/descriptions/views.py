from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from media_jobs.descriptions.actions import switch_lookups
from wiki.pages.access import access_page
from wiki.resources.models import folder_url
from wiki.types import SignedInRequest


@require_POST
@login_required
def switch(request: SignedInRequest, slug: str, page_slug: str) -> HttpResponse:
    page = access_page(request.user, slug, page_slug)
    switch_lookups(request.user, page, on="on" in request.POST)
    return redirect(folder_url(page, ""))
