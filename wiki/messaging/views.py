from typing import Any

from django.contrib import messages as notices
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.db.models import Count, F
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from wiki.accounts.access import admin_required
from wiki.core.http import errors_as_messages, errors_to, form_for, is_view, paged
from wiki.core.types import SignedInRequest
from wiki.messaging import actions, emoji
from wiki.messaging.access import access_conversation, may_write
from wiki.messaging.cards import with_cards
from wiki.messaging.forms import DoorForm, FirstMessageForm, MessageForm
from wiki.messaging.models import Complaint, Conversation, Door, Message

MESSAGES_AT_ONCE = 40


@login_required
def inbox(request: SignedInRequest) -> HttpResponse:
    form = form_for(
        request, DoorForm, instance=Door.objects.filter(user=request.user).first() or Door(user=request.user)
    )
    if form.is_valid():
        form.save()
        notices.success(request, _("Settings saved."))
        return redirect("wiki_messaging:inbox")
    own = Conversation.objects.filter(user=request.user).select_related("other__wiki_profile")
    page = paged(request, own.exclude(updated=None).order_by("-updated"))
    counts = Message.objects.filter(recipient=request.user, unread=True).values_list("sender").annotate(Count("pk"))
    unread = dict(counts)
    rows = [(conversation, unread.get(conversation.other_id, 0)) for conversation in page]
    context = {"form": form, "pages": page, "rows": rows, "blocked": own.filter(blocked=True).exclude(other=None)}
    return render(request, "wiki_messaging/inbox.html", context)


@login_required
def start(request: SignedInRequest) -> HttpResponse:
    form = form_for(request, FirstMessageForm, initial=request.GET.dict())
    if form.is_valid():
        with errors_to(form):
            person = form.cleaned_data["person"]
            actions.send(request.user, person, form.cleaned_data["text"], form.cleaned_data["key"])
            return redirect("wiki_messaging:conversation", person.get_username())
    return render(request, "wiki_messaging/start.html", {"form": form})


@login_required
def conversation(request: SignedInRequest, name: str) -> HttpResponse:
    """A script that sends a message is answered with nothing, or with the `error` that refused it."""
    side, form = access_conversation(request.user, name), form_for(request, MessageForm)
    assert side.other
    by_script = "X-Requested-With" in request.headers
    if form.is_valid():
        with errors_to(form):
            actions.send(request.user, side.other, **form.cleaned_data)
            return HttpResponse(status=204) if by_script else redirect(side)
    if form.errors and by_script:
        return JsonResponse({"error": " ".join(str(e) for errors in form.errors.values() for e in errors)}, status=400)
    context = _messages_context(request, side) | {"may_write": may_write(request.user, side.other), "form": form}
    return render(request, "wiki_messaging/conversation.html", context)


@login_required
def kept(request: SignedInRequest, pk: int) -> HttpResponse:
    """A conversation with an account that has been deleted."""
    side = get_object_or_404(Conversation, pk=pk, user=request.user, other=None)
    if request.method != "POST":
        return render(request, "wiki_messaging/conversation.html", _messages_context(request, side))
    if request.POST.get("action") == "clear":
        side.delete()
        return redirect("wiki_messaging:inbox")
    return _act_on_message(request, side)


def _messages_context(request: SignedInRequest, side: Conversation) -> dict[str, Any]:
    """The latest messages, or those `?before=` an id."""
    before = _number(request, "before")
    rows = side.messages.filter(pk__lt=before) if before else side.messages
    latest = list(rows.order_by("-pk")[: MESSAGES_AT_ONCE + 1])
    shown = latest[:MESSAGES_AT_ONCE][::-1]
    if shown and is_view(request):
        actions.mark_read(side, shown[-1].pk)
    return {
        "conversation": side,
        "rows": with_cards(request, shown),
        "earlier": shown[0].pk if len(latest) > len(shown) else None,
        "live": not before,
        "newest": side.messages.order_by("-pk").first() if before else next(iter(latest), None),
    }


@require_safe
@login_required
def since(request: SignedInRequest, name: str, after: int) -> HttpResponse:
    """New messages; or, if the page shows `?count=` from the id `?first=` and some are deleted, the ids to keep."""
    side = access_conversation(request.user, name)
    shown = side.messages.filter(pk__gte=_number(request, "first"), pk__lte=after)
    if (count := _number(request, "count")) and shown.count() < count:
        return JsonResponse({"kept": list(shown.values_list("pk", flat=True))})
    new = list(side.messages.filter(pk__gt=after).order_by("pk")[:MESSAGES_AT_ONCE])
    if not new:
        return HttpResponse(status=204)
    actions.mark_read(side, new[-1].pk)
    return render(request, "wiki_messaging/messages.html", {"rows": with_cards(request, new)})


def _number(request: HttpRequest, name: str) -> int:
    value = request.GET.get(name, "")
    return int(value[:18]) if value.isdecimal() else 0


@require_POST
@login_required
def act(request: SignedInRequest, name: str) -> HttpResponse:
    side = access_conversation(request.user, name)
    assert side.other
    match request.POST.get("action"):
        case "block" | "unblock" as action:
            actions.block(request.user, side.other, on=action == "block")
            return redirect(side)
        case "clear":
            shown = request.POST.get("shown", "")
            actions.clear(side, int(shown[:18]) if shown.isdecimal() else None)
            return redirect("wiki_messaging:inbox")
    return _act_on_message(request, side)


def _act_on_message(request: SignedInRequest, side: Conversation) -> HttpResponse:
    action, _space, pk = request.POST.get("action", "").partition(" ")
    if action not in ("unsend", "report") or not pk.isdecimal():
        raise BadRequest
    message = get_object_or_404(side.messages, pk=pk[:18])
    with errors_as_messages(request):
        if action == "unsend":
            actions.unsend(request.user, message)
        else:
            actions.report(request.user, message)
            notices.success(request, _("That message has been passed to the admins."))
    return redirect(side)


@admin_required
def complaints(request: SignedInRequest) -> HttpResponse:
    rows = Complaint.objects.select_related("reporter__wiki_profile", "sender__wiki_profile")
    rows = rows.order_by(F("closed").desc(nulls_first=True), "pk")
    return render(request, "wiki_messaging/complaints.html", {"complaints": paged(request, rows)})


@require_POST
@admin_required
def close_complaint(request: SignedInRequest, pk: int) -> HttpResponse:
    complaint = get_object_or_404(Complaint, pk=pk)
    complaint.closed = None if "reopen" in request.POST else timezone.now()
    complaint.save(update_fields=["closed"])
    if complaint.closed:
        notices.success(request, _("The report is closed. It can be reopened for 30 days."))
    else:
        notices.success(request, _("The report is open again."))
    return redirect("wiki_messaging:complaints")


@require_safe
@gzip_page
@cache_control(public=True, max_age=7 * 24 * 3600)
def emoji_catalogue(request: HttpRequest) -> HttpResponse:
    return HttpResponse(emoji.catalogue(), content_type="application/json")
