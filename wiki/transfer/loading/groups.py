from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction

from wiki.accounts.pictures import decoded
from wiki.core import images
from wiki.core.types import User
from wiki.groups.models import PUBLIC_RULES, Group, Membership
from wiki.transfer import ownership, records
from wiki.transfer.loading.target import Target, digest
from wiki.transfer.models import ImportedGroup
from wiki.transfer.report import Report

SETTINGS = {"description", "join_rule", "member_level", "voting", "edit_window", "post_lifetime", "created"}


@transaction.atomic
def find_or_create(source: str, record: records.Group, owner: User | None, report: Report) -> ImportedGroup:
    identity = digest(source, record.key)
    if origin := ImportedGroup.objects.filter(digest=identity).first():
        if record.join_rule in PUBLIC_RULES and not origin.group.is_public:
            report.note(origin.group.name, "is already here and private, and stays so until its owner opens it")
        return origin
    name = record.name or "Imported"
    group = Group.objects.create(name=name, **record.model_dump(include=SETTINGS))
    # A private group whose owner is gone stays with its members: admins could not read it before.
    needs_owner = not owner and not record.owner
    if owner := owner or (ownership.first_admin() if needs_owner else None):
        ownership.give(group, owner, since=next((m.since for m in record.members if m.person == record.owner), None))
    else:
        report.note(name, "goes to the first admin who signs in" if needs_owner else "its owner's account is gone")
    report.add("group")
    return ImportedGroup.objects.create(digest=identity, group=group, awaits_owner=needs_owner and not owner)


@transaction.atomic
def add_members(target: Target, record: records.Group) -> None:
    for member in record.members:
        if (user := target.accounts.get(member.person)) and not target.made("membership", member.person):
            defaults = member.model_dump(exclude={"person"})
            membership, _created = Membership.objects.get_or_create(group=target.group, user=user, defaults=defaults)
            target.record("membership", {member.person: membership.pk})


def add_picture(target: Target, record: records.Group) -> None:
    if not record.picture or target.group.picture or target.dry_run:
        return
    try:
        with record.picture.open("rb") as file:
            target.group.set_picture(decoded(images.square, File(file)))
    except ValidationError:
        target.report.note(record.name, "its picture cannot be shown")
