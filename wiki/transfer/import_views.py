"""Uploading an export, and the admin's page of imported authors."""

import uuid

from django import forms
from django.contrib import messages
from django.contrib.auth import get_user_model
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from wiki.accounts.access import admin_required
from wiki.core.forms import Form
from wiki.core.http import containing, errors_to, form_for, paged, typed
from wiki.core.types import SignedInRequest
from wiki.groups.forms import PersonForm
from wiki.transfer import stand_ins, uploads
from wiki.transfer.models import UploadedExport

EARLIER_SHOWN = 10
SECONDS_BETWEEN_LOOKS = 3


class UploadForm(Form):
    file = forms.FileField(
        label=_("Export"),
        help_text=_("A MediaWiki XML dump, or a zip from Confluence, Notion or Waypost, or of Markdown files."),
    )
    name = forms.CharField(label=_("Name of the new group"), max_length=100, required=False)
    token = forms.UUIDField(widget=forms.HiddenInput, initial=uuid.uuid4)


@login_required
def upload(request: SignedInRequest) -> HttpResponse:
    """Template `wiki/transfer/upload.html`, with the `form` and the member's `earlier` imports."""
    form = form_for(request, UploadForm)
    if form.is_valid():
        with errors_to(form):
            given = form.cleaned_data
            token = uuid.uuid5(given["token"], f"{request.user.pk} {given['file'].name} {given['file'].size}")
            return redirect(uploads.upload(request.user, given["file"], token, given["name"]))
    earlier = UploadedExport.objects.filter(user=request.user).defer("notes").order_by("-pk")[:EARLIER_SHOWN]
    return render(request, "wiki/transfer/upload.html", {"form": form, "earlier": earlier})


@login_required
def progress(request: SignedInRequest, pk: int) -> HttpResponse:
    export = get_object_or_404(UploadedExport, user=request.user, pk=pk)
    response = render(request, "wiki/transfer/progress.html", {"export": export})
    if not export.is_finished:
        response["Refresh"] = SECONDS_BETWEEN_LOOKS
    return response


@admin_required
def authors(request: SignedInRequest) -> HttpResponse:
    """Template `wiki/transfer/authors.html`, with the `accounts` that stand in for imported authors."""
    username, form = get_user_model().USERNAME_FIELD, form_for(request, PersonForm)
    if form.is_valid():
        stand_in = get_object_or_404(stand_ins.stand_ins(), **{username: request.POST.get("stand_in", "").strip("\0")})
        names = {"stand_in": stand_in.get_username(), "name": form.cleaned_data["person"].get_username()}
        with errors_to(form):
            if stand_ins.give_authorship(request.user, stand_in, form.cleaned_data["person"]):
                messages.success(request, _("The work of %(stand_in)s is now by %(name)s.") % names)
            else:
                told = _("%(name)s got the work of %(stand_in)s in the groups that they can read. The rest stays.")
                messages.warning(request, told % names)
            return redirect(request.get_full_path())
    accounts = stand_ins.stand_ins().filter(containing(typed(request, "q"), username)).order_by(username)
    return render(request, "wiki/transfer/authors.html", {"form": form, "accounts": paged(request, accounts, 50)})
