from typing import Any

from django.contrib import messages
from django.contrib.auth import get_user_model
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from wiki.core import conf
from wiki.core.http import form_for, is_view, paged
from wiki.core.types import SignedInRequest
from wiki.groups.models import Group
from wiki.notifications import actions
from wiki.notifications.forms import MailChoiceForm
from wiki.notifications.mail import SALT
from wiki.notifications.models import MailChoice, Notification, Watch, inbox_of
from wiki.pages.models import Page
from wiki.threads.models import Thread

WATCHABLE: dict[str, type[Group | Thread | Page]] = {"group": Group, "thread": Thread, "page": Page}


@login_required
def inbox(request: SignedInRequest) -> HttpResponse:
    rows = paged(request, inbox_of(request.user))
    shown = [row.pk for row in rows]
    if is_view(request):
        Notification.objects.filter(pk__in=shown).update(unread=False)
    return render(request, "wiki/notifications/inbox.html", {"notifications": rows})


@require_POST
@login_required
def watch(request: SignedInRequest, kind: str, pk: int) -> HttpResponse:
    if kind not in WATCHABLE:
        raise Http404
    item: Any = get_object_or_404(WATCHABLE[kind].objects.visible_to(request.user).filter(pk=pk))
    actions.watch(request.user, item, on="on" in request.POST)
    return redirect("wiki:notification_settings" if "from_list" in request.POST else item)


@login_required
def choices(request: SignedInRequest) -> HttpResponse:
    form = form_for(request, MailChoiceForm, instance=MailChoice.of(request.user))
    if form.is_valid():
        form.save()
        messages.success(request, _("Settings saved."))
        return redirect("wiki:notification_settings")
    watches = Watch.objects.visible_to(request.user).filter(user=request.user, page__trashed=None)
    watches = watches.select_related("group", "thread", "page__group").order_by("-pk")
    context = {"form": form, "watches": paged(request, watches), "sends_mail": conf.sends_mail()}
    return render(request, "wiki/notifications/settings.html", context)


@csrf_exempt  # Mail programs post here (RFC 8058); the signed token is the proof.
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    try:
        pk, field = signing.loads(token, salt=SALT)
    except signing.BadSignature:
        raise Http404 from None
    if request.method == "POST":
        MailChoice.objects.update_or_create(user=get_object_or_404(get_user_model(), pk=pk), defaults={field: 0})
    return render(request, "wiki/notifications/unsubscribe.html")
