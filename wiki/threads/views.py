from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from wiki.groups.access import access_group, require, standing_in
from wiki.groups.models import Level
from wiki.http import errors_to, form_for, note_view, paged
from wiki.threads import actions
from wiki.threads.access import access_thread
from wiki.threads.forms import CommentForm, ThreadForm
from wiki.threads.models import Thread
from wiki.types import SignedInRequest


@require_safe
def show(request: HttpRequest, pk: int) -> HttpResponse:
    thread = access_thread(request.user, pk)
    note_view(request, thread)
    return _render_thread(request, thread, CommentForm())


@require_POST
@login_required
def comment(request: SignedInRequest, pk: int) -> HttpResponse:
    thread = access_thread(request.user, pk)
    require(request.user, thread.group, Level.COMMENT)
    form = form_for(request, CommentForm)
    if form.is_valid():
        with errors_to(form):
            post = actions.comment(request.user, thread, **form.cleaned_data)
            return redirect(f"{thread.get_absolute_url()}?page=last#post-{post.number}")
    return _render_thread(request, thread, form)


def _render_thread(request: HttpRequest, thread: Thread, form: CommentForm) -> HttpResponse:
    """Template `wiki/threads/thread.html`, with `thread`, `group`, `standing`, `posts` and `form`."""
    posts = paged(request, thread.posts.select_related("author").order_by("number"))
    actions.render_missing(posts)
    standing = standing_in(request.user, thread.group)
    context = {"thread": thread, "group": thread.group, "standing": standing, "posts": posts, "form": form}
    return render(request, "wiki/threads/thread.html", context)


@login_required
def start(request: SignedInRequest, slug: str) -> HttpResponse:
    group = access_group(request.user, slug)
    require(request.user, group, Level.POST)
    form = form_for(request, ThreadForm)
    if form.is_valid():
        with errors_to(form):
            return redirect(actions.start_thread(request.user, group, **form.cleaned_data))
    return render(request, "wiki/threads/start.html", {"group": group, "form": form})
