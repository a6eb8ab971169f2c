from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render

from wiki.core.http import errors_to, form_for
from wiki.core.types import SignedInRequest
from wiki.groups.access import access_group, require, standing_in
from wiki.groups.models import Level
from wiki.pages import front
from wiki.pages.forms import FrontPageForm


@login_required
def choose(request: SignedInRequest, slug: str) -> HttpResponse:
    group = access_group(request.user, slug)
    require(request.user, group, Level.MODERATE)
    form = form_for(request, FrontPageForm, group=group)
    if form.is_valid():
        with errors_to(form):
            front.open_on(request.user, group, **form.cleaned_data)
            return redirect(group)
    context = {"group": group, "standing": standing_in(request.user, group), "form": form}
    return render(request, "wiki/pages/choose_front.html", context)
