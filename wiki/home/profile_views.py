"""A member's profile, with the work of theirs that the reader may see."""

from django.contrib import messages
from django.contrib.auth import get_user_model
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from wiki.accounts.forms import ProfileForm
from wiki.accounts.pictures import send_picture
from wiki.accounts.profiles import Profile, localised_for, profile_of
from wiki.core.http import errors_to, form_for
from wiki.core.shown import require_unchanged
from wiki.core.types import Reader, SignedInRequest, User
from wiki.groups.models import Group
from wiki.pages.models import Revision
from wiki.resources.models import Resource
from wiki.threads.models import Post

MOST_POSTS = 10
MOST_OF_THE_REST = 6


def _posts(reader: Reader, person: User) -> QuerySet:
    return Post.objects.visible_to(reader).filter(author=person)


def _edits(reader: Reader, person: User) -> QuerySet:
    return Revision.objects.filter(author=person, page__trashed=None, page__group__in=Group.objects.visible_to(reader))


def _uploads(reader: Reader, person: User) -> QuerySet:
    return Resource.objects.visible_to(reader).items().filter(author=person)


def access_person(reader: Reader, username: str) -> User:
    """Members find each other. A visitor finds only those whose work they may read."""
    model = get_user_model()
    people = model._default_manager.select_related("wiki_profile")
    person = get_object_or_404(people, **{model.USERNAME_FIELD: username.replace("\0", " ")})
    if reader.is_authenticated or any(work(reader, person).exists() for work in (_posts, _edits, _uploads)):
        return person
    raise Http404


@require_safe
def show(request: HttpRequest, username: str) -> HttpResponse:
    """Template `wiki/accounts/profile.html`. It lists only the `groups` that the reader is in too."""
    reader, person = request.user, access_person(request.user, username)
    edits = _edits(reader, person).select_related("page__group").defer("text", "page__text", "page__html")
    context = {
        "person": person,
        "profile": profile_of(person),
        "groups": Group.objects.joined_by(reader).joined_by(person).order_by("name"),
        "posts": _posts(reader, person).select_related("thread__group").order_by("-pk")[:MOST_POSTS],
        "edits": edits.order_by("-pk")[:MOST_OF_THE_REST],
        "uploads": _uploads(reader, person).order_by("-pk")[:MOST_OF_THE_REST],
    }
    return render(request, "wiki/accounts/profile.html", context)


@require_safe
def picture(request: HttpRequest, username: str) -> HttpResponseBase:
    return send_picture(request, profile_of(access_person(request.user, username)))


@login_required
def edit(request: SignedInRequest) -> HttpResponse:
    profile = Profile.objects.filter(user=request.user).first() or Profile(user_id=request.user.pk)
    state = profile.state
    form = form_for(request, ProfileForm, instance=profile, owner=profile, initial={"shown": state})
    if form.is_valid():
        with errors_to(form):
            warning = _("Your profile has changed since you opened this page. Save again to replace it.")
            require_unchanged(form.cleaned_data["shown"], state, warning)
            form.save_picture(form.save())
            with localised_for(profile.user):
                messages.success(request, _("Your profile is saved."))
            return redirect(profile)
    return render(request, "wiki/accounts/edit_profile.html", {"form": form})
