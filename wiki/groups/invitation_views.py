from collections.abc import Callable
from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from wiki.accounts import once
from wiki.accounts.access import is_admin
from wiki.accounts.actions import INVITATION_LIFETIME
from wiki.accounts.models import Invitation, SiteSettings
from wiki.core.http import absolute_url, errors_to, form_for
from wiki.core.types import SignedInRequest
from wiki.groups import invitations
from wiki.groups.access import access_group, require, standing_in
from wiki.groups.forms import InvitationForm
from wiki.groups.models import Group, Level


def send_invitations(request: SignedInRequest, form: InvitationForm, path_of: Callable[[str], str]) -> None:
    """Make what a valid form asks for, mail it, and keep the outcome for `wiki/groups/invitations_made.html`."""
    addresses, groups = form.cleaned_data["addresses"], list(form.cleaned_data["groups"])
    uses = 1 if addresses else form.cleaned_data["uses"] or 1
    lifetime = timedelta(days=form.cleaned_data["days"] or INVITATION_LIFETIME.days)
    links = {}
    with transaction.atomic():
        for address in addresses or [""]:
            token = invitations.invite(request.user, address, groups=groups, uses=uses, lifetime=lifetime)
            links[address] = absolute_url(path_of(token), request)
    mailed = set(invitations.mail_links(request.user, links, groups)) if addresses else set()
    unsent = [(address, links[address]) for address in addresses if address not in mailed]
    once.keep(request, "invitations", link=links.get(""), uses=uses, mailed=len(mailed), unsent=unsent)


def invitation_path(token: str) -> str:
    return reverse("wiki:invitation", args=[token])


@never_cache
@login_required
def invite(request: SignedInRequest, slug: str) -> HttpResponse:
    group = access_group(request.user, slug)
    require(request.user, group, Level.MODERATE)
    choices = Group.objects.moderated_by(request.user)
    form = form_for(request, InvitationForm, groups=choices, initial={"groups": [group]})
    form.fields["groups"].required = True
    if form.is_valid():
        with errors_to(form):
            send_invitations(request, form, invitation_path)
            return redirect("wiki:group_invite", slug)
    site = SiteSettings.load()
    context = {
        "group": group,
        "standing": standing_in(request.user, group),
        "form": form,
        "invitations": group.invitations.usable().order_by("-pk"),
        "admits_newcomers": site.moderators_may_invite or site.open_signup or is_admin(request.user),
    }
    return render(request, "wiki/groups/invite.html", context | once.take(request, "invitations"))


@require_POST
@login_required
def withdraw(request: SignedInRequest, slug: str, pk: int) -> HttpResponse:
    group = access_group(request.user, slug)
    invitations.withdraw(request.user, get_object_or_404(group.invitations, pk=pk), group)
    messages.success(request, _("That link no longer leads into this group."))
    return redirect("wiki:group_invite", slug)


@never_cache
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Where a link into groups leads. Opening it spends nothing, as mail programs open links too."""
    found = Invitation.objects.with_token(token).first()
    groups = invitations.groups_of(found) if found else []
    if found and request.user.is_authenticated:
        readable = Group.objects.joined_by(request.user).filter(pk__in=[group.pk for group in groups])
        groups = invitations.joinable(request.user, groups)
        if not groups and (joined := readable.first()):
            return redirect(joined)
        if groups and request.method == "POST" and invitations.accept(request.user, found):
            messages.success(request, _("Welcome to %(group)s.") % {"group": ", ".join(map(str, groups))})
            return redirect(groups[0])
    if not (found and groups):
        return render(request, "wiki/groups/invitation.html", status=404)
    context = {"invitation": found, "groups": groups, "token": token, "newcomers": invitations.admits_newcomers(found)}
    return render(request, "wiki/groups/invitation.html", context)
