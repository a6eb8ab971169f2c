import tempfile

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from wiki import conf, rates
from wiki.accounts import personal
from wiki.accounts.access import admin_required
from wiki.accounts.forms import SiteSettingsForm
from wiki.accounts.models import SiteSettings, logo_file
from wiki.groups.models import Group
from wiki.http import form_for
from wiki.resources.delivery import send_file
from wiki.threads.models import Thread
from wiki.types import SignedInRequest


def home(request: HttpRequest) -> HttpResponse:
    """Template `wiki/accounts/home.html`, with the reader's `groups` and their latest `threads`."""
    groups = list(Group.objects.joined_by(request.user).order_by("name"))
    threads = Thread.objects.visible_to(request.user).select_related("group", "author").by_activity()
    if groups:
        threads = threads.filter(group__in=groups)
    context = {"groups": groups, "threads": threads.with_unread(request.user)[:8]}
    return render(request, "wiki/accounts/home.html", context)


@admin_required
def site_settings(request: SignedInRequest) -> HttpResponse:
    form = form_for(request, SiteSettingsForm, instance=SiteSettings.load())
    if form.is_valid():
        form.save()
        messages.success(request, _("Settings saved."))
        return redirect("wiki:site_settings")
    return render(request, "wiki/accounts/site_settings.html", {"form": form})


def logo(request: HttpRequest) -> HttpResponseBase:
    site = SiteSettings.load()
    return send_file(request, logo_file(), "logo.png", "image/png") if site.has_logo else redirect(site.logo_url)


@login_required
def your_data(request: SignedInRequest) -> HttpResponseBase:
    if request.method == "POST":
        try:
            rates.spend(request.user, "download")
        except ValidationError as error:
            messages.error(request, error.message)
        else:
            conf.data_folder().mkdir(parents=True, exist_ok=True)
            archive = tempfile.TemporaryFile(dir=conf.data_folder())  # noqa: SIM115  The response closes it.
            personal.write_archive(request.user, archive)
            archive.seek(0)
            return FileResponse(archive, as_attachment=True, filename="my-data.zip")
    return render(request, "wiki/accounts/your_data.html")
