from typing import cast

from django.contrib import messages
from django.contrib.auth import get_user_model
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from wiki.accounts.models import SiteSettings
from wiki.accounts.pictures import PictureForm, send_picture
from wiki.core.http import absolute_url, containing, errors_as_messages, errors_to, form_for, paged, typed
from wiki.core.types import SignedInRequest, User
from wiki.groups import actions, deletion
from wiki.groups.access import access_group, access_memberships, require, standing_in
from wiki.groups.forms import GroupForm, GroupSettingsForm, PersonForm
from wiki.groups.models import Group, JoinRule, Level, Membership


@login_required
def create(request: SignedInRequest) -> HttpResponse:
    form = form_for(request, GroupForm)
    if form.is_valid():
        with errors_to(form):
            return redirect(actions.create_group(request.user, **form.cleaned_data))
    return render(request, "wiki/groups/create.html", {"form": form})


@login_required
def edit(request: SignedInRequest, slug: str) -> HttpResponse:
    group = access_group(request.user, slug)
    require(request.user, group, Level.OWN)
    form = form_for(request, GroupSettingsForm, initial=vars(group) | {"shown": group.settings_state})
    if form.is_valid():
        with errors_to(form):
            actions.update_group(request.user, group, **form.cleaned_data)
            messages.success(request, _("Settings saved."))
            return redirect(group)
    context = {"group": group, "standing": standing_in(request.user, group), "form": form}
    return render(request, "wiki/groups/edit.html", context | {"picture_form": PictureForm(owner=group)})


def picture(request: HttpRequest, pk: int) -> HttpResponseBase:
    return send_picture(request, get_object_or_404(Group.objects.visible_to(request.user), pk=pk))


@require_POST
@login_required
def change_picture(request: SignedInRequest, slug: str) -> HttpResponse:
    group = access_group(request.user, slug)
    require(request.user, group, Level.OWN)
    form = form_for(request, PictureForm, owner=group)
    if form.is_valid():
        form.save_picture(group)
    for error in form.errors.get("picture", []):
        messages.error(request, str(error))
    return redirect("wiki:group_edit", slug)


@login_required
def delete(request: SignedInRequest, slug: str) -> HttpResponse:
    group = access_group(request.user, slug)
    require(request.user, group, Level.OWN)
    if request.POST.get("name", "").strip() == group.name:
        deletion.delete_group(request.user, group)
        messages.success(request, _("The group is deleted."))
        return redirect("wiki:groups")
    return render(request, "wiki/groups/delete.html", {"group": group, "standing": standing_in(request.user, group)})


@login_required
def members(request: SignedInRequest, slug: str) -> HttpResponse:
    group = access_group(request.user, slug)
    memberships = access_memberships(request.user, group)
    if request.method == "POST":
        require(request.user, group, Level.MODERATE)
    form, action = form_for(request, PersonForm), actions.DECISIONS.get(request.POST.get("action", ""))
    if form.is_valid() and action:
        person, shown = form.cleaned_data["person"], request.POST.get("shown")
        with errors_as_messages(request) if shown else errors_to(form):
            actions.decide(request.user, group, person, action, shown=shown)
            messages.success(request, _place_in_words(group, person) % {"name": person.get_username()})
        if not form.errors:
            return redirect("wiki:moderation" if "from_queue" in request.POST else "wiki:group_members", slug)
    memberships = memberships.select_related("user__wiki_profile").order_by("-status", "-moderator", "pk")
    if words := typed(request, "q"):
        names = f"user__{get_user_model().USERNAME_FIELD}", "user__wiki_profile__name"
        memberships = memberships.filter(containing(words, *names))
    context = {
        "group": group,
        "standing": standing_in(request.user, group),
        "form": form,
        "memberships": paged(request, memberships, 50),
        "join_link": absolute_url(reverse("wiki:group_door", args=[group.join_token]), request),
    }
    return render(request, "wiki/groups/members.html", context)


def _place_in_words(group: Group, person: User) -> str:
    membership = group.memberships.filter(user=person).first()
    if membership is None:
        return _("%(name)s is out of the group, with no ban.")
    if person.pk == group.owner_id:
        return _("%(name)s is the owner.")
    if membership.status == Membership.Status.BANNED:
        return _("%(name)s is banned.")
    if membership.status == Membership.Status.INVITED:
        return _("%(name)s is invited.")
    return _("%(name)s is a moderator.") if membership.moderator else _("%(name)s is a member.")


@require_POST
@login_required
def join(request: SignedInRequest, slug: str) -> HttpResponse:
    return _join(request, access_group(request.user, slug))


def door(request: HttpRequest, token: str) -> HttpResponse:
    """Where a non-member reaches a private group: by its link if it is unlisted, or on being invited."""
    if request.user.is_authenticated:
        return _door_for_member(cast(SignedInRequest, request), token)
    group = Group.objects.filter(join_token=token).exclude(join_rule=JoinRule.INVITATION).first()
    if group and request.method != "POST" and SiteSettings.load().visitors_may_read:
        return render(request, "wiki/groups/door.html", {"group": group})
    return redirect_to_login(request.path)


def _door_for_member(request: SignedInRequest, token: str) -> HttpResponse:
    group = get_object_or_404(Group, join_token=token)
    status = standing_in(request.user, group).status
    welcome = status in (Membership.Status.INVITED, Membership.Status.ACTIVE) or group.join_rule != JoinRule.INVITATION
    if status == Membership.Status.BANNED or not welcome:
        raise Http404
    if status == Membership.Status.ACTIVE:
        return redirect(group)
    if "decline" in request.POST:
        return _leave(request, group)
    if request.method == "POST":
        return _join(request, group)
    return render(request, "wiki/groups/door.html", {"group": group, "status": status})


@require_POST
@login_required
def leave(request: SignedInRequest, slug: str) -> HttpResponse:
    return _leave(request, access_group(request.user, slug))


def _join(request: SignedInRequest, group: Group) -> HttpResponse:
    if actions.join(request.user, group) == Membership.Status.ACTIVE:
        messages.success(request, _("Welcome to %(group)s.") % {"group": group})
        return redirect(group)
    messages.success(request, _("Your request is waiting for approval."))
    return redirect(group if group.is_public else "wiki:groups")


def _leave(request: SignedInRequest, group: Group) -> HttpResponse:
    with errors_as_messages(request):
        actions.leave(request.user, group, shown=request.POST.get("shown"))
    return redirect("wiki:groups")
