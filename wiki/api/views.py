from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from wiki.accounts import once
from wiki.api.models import Token
from wiki.core.forms import ModelForm
from wiki.core.http import absolute_url, form_for
from wiki.core.types import SignedInRequest
from wiki.groups.models import Group


class TokenForm(ModelForm):
    class Meta:
        model = Token
        fields = ["name", "scope"]


@never_cache
@login_required
def tokens(request: SignedInRequest) -> HttpResponse:
    form = form_for(request, TokenForm)
    if form.is_valid():
        secret = Token.issue(request.user, **form.cleaned_data)
        is_for_feeds = form.cleaned_data["scope"] == Token.Scope.FEEDS
        once.keep(request, "token", secret=secret, feeds=_feeds(request, secret) if is_for_feeds else "")
        return redirect("wiki:tokens")
    own = Token.objects.filter(user=request.user).order_by("-pk")
    return render(request, "wiki/api/tokens.html", {"form": form, "tokens": own, **once.take(request, "token")})


def _feeds(request: SignedInRequest, secret: str) -> str:
    groups = Group.objects.joined_by(request.user).order_by("name")
    paths = [reverse("wiki:changes_feed"), *(reverse("wiki:group_feed", args=[group.slug]) for group in groups)]
    return "\n".join(f"{absolute_url(path, request)}?token={secret}" for path in paths)


@require_POST
@login_required
def revoke(request: SignedInRequest, pk: int) -> HttpResponse:
    get_object_or_404(Token, pk=pk, user=request.user).delete()
    return redirect("wiki:tokens")
