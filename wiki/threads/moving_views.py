from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from wiki.core.http import errors_to, form_for
from wiki.core.types import SignedInRequest
from wiki.groups.access import require, standing_in
from wiki.groups.models import Level
from wiki.threads import moving
from wiki.threads.access import access_thread
from wiki.threads.forms import MergeForm, MoveForm
from wiki.threads.models import post_url


@login_required
def move(request: SignedInRequest, pk: int) -> HttpResponse:
    thread = access_thread(request.user, pk)
    require(request.user, thread.group, Level.MODERATE)
    form = form_for(request, MoveForm, user=request.user, thread=thread)
    if form.is_valid():
        group, shown = form.cleaned_data["group"], form.cleaned_data["shown"] or ""
        with errors_to(form):
            moving.move(request.user, thread, group, shown=shown)
            messages.success(request, _("The thread is now in %(group)s.") % {"group": group})
            return redirect(thread)
    return render(request, "wiki/threads/move.html", {"thread": thread, "form": form, "label": _("Move thread")})


@login_required
def merge(request: SignedInRequest, pk: int) -> HttpResponse:
    thread = access_thread(request.user, pk)
    require(request.user, thread.group, Level.MODERATE)
    form = form_for(request, MergeForm, user=request.user)
    if form.is_valid():
        into, shown = form.cleaned_data["into"], form.cleaned_data["shown"] or ""
        if standing_in(request.user, into.group).may["moderate"]:
            with errors_to(form):
                first = moving.merge(request.user, thread, into, shown=shown)
                messages.success(request, _("The threads are merged."))
                return redirect(post_url(into.pk, first))
        else:
            form.add_error("into", _("You do not moderate the group of that thread."))
    return render(request, "wiki/threads/move.html", {"thread": thread, "form": form, "label": _("Merge thread")})
