"""Reads the words inside posts' attachments, for search."""

import logging

from django.db import transaction

from jobrunner.runs import Progress
from media_jobs.extraction.readers import reader_for, text_of
from wiki.core.decoding import Undecodable, in_child
from wiki.models import Attachment, AttachmentText
from wiki.resources.models import media_type_of

log = logging.getLogger(__name__)


def run(progress: Progress) -> None:
    waiting = list(Attachment.objects.filter(extracted=None).order_by("-pk"))
    progress.begin("Reading attachments", len(waiting))
    for attachment in waiting:
        text = _read(attachment)
        with transaction.atomic():
            if Attachment.objects.select_for_update().filter(pk=attachment.pk).exists():
                AttachmentText(attachment=attachment, text=text).save()
        progress.done += 1


def _read(attachment: Attachment) -> str:
    media_type = media_type_of(attachment.name)
    try:
        return in_child(text_of, attachment.file, media_type) if reader_for(media_type) else ""
    except Undecodable as error:
        log.warning("Could not read attachment %s: %s", attachment.pk, error)
        return ""
