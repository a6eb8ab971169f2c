import tempfile

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from precompiled import precompiled
from wiki import conf, rates
from wiki.accounts import personal
from wiki.accounts.access import admin_required
from wiki.accounts.forms import SiteSettingsForm
from wiki.accounts.models import SiteSettings, logo_file
from wiki.groups.models import Group
from wiki.http import form_for
from wiki.resources.delivery import send_file
from wiki.threads.models import Thread
from wiki.types import Reader, SignedInRequest


def home(request: HttpRequest) -> HttpResponse:
    """Template `wiki/accounts/home.html`, with the reader's `groups` and their latest `threads`."""
    groups = _groups(request.user)
    context = {"groups": groups, "threads": _latest_threads(request.user, bool(groups))}
    return render(request, "wiki/accounts/home.html", context)


@precompiled
def _groups(user: Reader) -> QuerySet:
    return Group.objects.joined_by(user).only("name", "slug").order_by("name")


@precompiled
def _latest_threads(user: Reader, in_own_groups: bool) -> QuerySet:
    if in_own_groups:
        threads = Thread.objects.current().filter(group__in=Group.objects.joined_by(user))
    else:
        threads = Thread.objects.visible_to(user)
    return Thread.objects.filter(pk__in=threads.by_activity()[:8]).for_list(user, "group__name").by_activity()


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
