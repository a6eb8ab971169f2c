from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from media_jobs.feeds import actions
from media_jobs.feeds.forms import FeedForm, OpmlForm
from media_jobs.feeds.models import Feed, FeedQuerySet
from wiki.core.http import errors_to, form_for
from wiki.core.types import SignedInRequest, User
from wiki.groups.access import access_group, require, standing_in
from wiki.groups.models import Group, Level


@login_required
def of_group(request: SignedInRequest, slug: str) -> HttpResponse:
    """Template `media_jobs/feeds.html`: what a group follows, and how each feed is doing."""
    group = access_group(request.user, slug)
    require(request.user, group, Level.READ)
    form = form_for(request, FeedForm, user=request.user)
    if form.is_valid():
        with errors_to(form):
            actions.follow(request.user, group, **form.cleaned_data)
            return redirect("media_jobs:feeds", slug)
    feeds = group.feeds.order_by("-failures", "title", "pk")
    context = {"group": group, "standing": standing_in(request.user, group), "form": form, "feeds": feeds}
    return render(request, "media_jobs/feeds.html", context | {"checking": Feed.objects.due().filter(group=group)})


@require_POST
@login_required
def change(request: SignedInRequest, pk: int) -> HttpResponse:
    feed = get_object_or_404(Feed.objects.visible_to(request.user), pk=pk)
    try:
        if "unfollow" in request.POST:
            actions.unfollow(request.user, feed)
        elif "allow_private" in request.POST:
            actions.allow_private_network(request.user, feed)
            messages.success(request, _("“%(feed)s” may now be on a private network.") % {"feed": feed})
        else:
            actions.check_now(request.user, feed)
    except ValidationError as error:
        messages.warning(request, error.message)
    return redirect("media_jobs:feeds", feed.group.slug)


@login_required
def subscriptions(request: SignedInRequest) -> HttpResponse:
    from media_jobs.feeds import opml  # With lxml, which a web process loads only when it must.

    form = form_for(request, OpmlForm)
    if form.is_valid():
        with errors_to(form):
            listed = opml.read(form.cleaned_data["file"].read(opml.LARGEST_FILE + 1))
            added, refused = actions.import_subscriptions(request.user, listed)
            messages.success(request, ngettext("Added %d feed.", "Added %d feeds.", added) % added)
            if refused:
                addresses = ", ".join(refused)[:500]
                messages.error(request, _("These are not web addresses: %(list)s") % {"list": addresses})
            return redirect("media_jobs:subscriptions")
    return render(request, "media_jobs/subscriptions.html", {"form": form, "feeds": _followed_by(request.user)})


@login_required
def export(request: SignedInRequest) -> HttpResponse:
    from media_jobs.feeds import opml

    headers = {"Content-Disposition": 'attachment; filename="feeds.opml"'}
    return HttpResponse(opml.write(_followed_by(request.user)), "text/x-opml; charset=utf-8", headers=headers)


def _followed_by(user: User) -> FeedQuerySet:
    feeds = Feed.objects.filter(group__in=Group.objects.joined_by(user)).select_related("group")
    return feeds.order_by("group__name", "group", "title")
