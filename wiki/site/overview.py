"""The admin's first page: how the site is doing, and what waits for them."""

import shutil
from collections.abc import Iterator
from datetime import datetime
from importlib.metadata import version
from typing import NamedTuple

from django.contrib import messages
from django.core.cache import cache
from django.core.mail import EmailMessage
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from jobrunner.health import faults
from jobrunner.models import Run
from jobrunner.tasks import run_soon
from wiki import hooks
from wiki.accounts.access import admin_required
from wiki.accounts.addresses import address_of
from wiki.accounts.models import SiteSettings
from wiki.core import conf
from wiki.core.http import form_for
from wiki.core.mail import mail_connection
from wiki.core.types import SignedInRequest, User
from wiki.groups.models import Group, Membership
from wiki.site import backups
from wiki.site.forms import BackupScheduleForm
from wiki.threads.models import Report

MAIL_CHECK = "waypost.mail_check"


class MailCheck(NamedTuple):
    at: datetime
    error: str


@admin_required
def show(request: SignedInRequest) -> HttpResponse:
    form = form_for(request, BackupScheduleForm, instance=SiteSettings.load())
    if form.is_valid():
        if form.save().backup_days:
            run_soon("backups")
        messages.success(request, _("Settings saved."))
        return redirect("overview")
    tasks = [task for source in (_group_tasks, *hooks.admin_tasks) for task in source(request.user) if task.waiting]
    context = {
        "version": version("waypost"),
        "faults": list(faults()),
        "tasks": tasks,
        "sends_mail": conf.sends_mail(),
        "mail_check": cache.get(MAIL_CHECK),
        "mail_error": _last_error("mail"),
        "disk": shutil.disk_usage(conf.data_folder()),
        "last_backup": backups.last_backup(),
        "backup_error": _last_error("backups"),
        "backup_folder": backups.folder(),
        "archives": [(archive.name, archive.stat().st_size) for archive in reversed(backups.scheduled())],
        "unused": hooks.unused_links("admin"),
        "form": form,
    }
    return render(request, "waypost_site/overview.html", context)


def _group_tasks(admin: User) -> Iterator[hooks.Task]:
    """Count reports and requests, in the groups that the admin may read."""
    groups = Group.objects.visible_to(admin)
    reports = Report.objects.filter(post__thread__group__in=groups)
    for slug, name, count in reports.values_list("post__thread__group__slug", "post__thread__group__name").annotate(
        Count("post", distinct=True)
    ):
        yield hooks.Task(
            _("Reported posts in %(group)s") % {"group": name}, reverse("wiki:moderation", args=[slug]), count
        )
    requests = Membership.objects.filter(group__in=groups, status=Membership.Status.REQUESTED)
    for slug, name, count in requests.values_list("group__slug", "group__name").annotate(Count("pk")):
        yield hooks.Task(
            _("Requests to join %(group)s") % {"group": name}, reverse("wiki:group_members", args=[slug]), count
        )


def _last_error(job: str) -> str:
    run = Run.objects.filter(job=job, state__in=(Run.State.DONE, Run.State.FAILED)).order_by("pk").last()
    return run.errors[-1] if run and run.errors else ""


@require_POST
@admin_required
def check_mail(request: SignedInRequest) -> HttpResponse:
    """Sign in to the mail server and, if the admin has a confirmed address, send them a mail."""
    address, error = address_of(request.user), ""
    try:
        with mail_connection() as connection:
            if address:
                subject = _("Test mail from %(site)s") % {"site": SiteSettings.load().name}
                connection.send_messages([EmailMessage(subject, _("Mail works."), to=[address])])
    except OSError as fault:
        error = str(fault) or type(fault).__name__
    cache.set(MAIL_CHECK, MailCheck(timezone.now(), error), timeout=None)
    if address and conf.sends_mail() and not error:
        messages.success(request, _("A test mail is on its way to %(address)s.") % {"address": address})
    return redirect("overview")
