import io

from django.core.files.base import ContentFile
from PIL import Image

from jobrunner.models import Run
from jobrunner.runs import Progress
from jobrunner.tasks import perform
from media_jobs import each_file
from media_jobs.thumbnails import job
from wiki.pages.actions import create_page
from wiki.resources.actions import upload
from wiki.resources.artwork import set_poster


def test_thumbnails_take_turns_with_other_jobs_and_skip_what_has_a_poster(cast, monkeypatch):
    page, picture = create_page(cast.owner, cast.group, title="Album"), io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "png")
    files = [upload(cast.owner, page, "", ContentFile(picture.getvalue(), f"{name}.png")) for name in "abc"]
    set_poster(files[2], picture.getvalue())
    monkeypatch.setattr(each_file, "TURN_SECONDS", 0)
    for drawn, queued_again in ((["b.png"], True), (["a.png", "b.png"], False)):
        Run.objects.all().delete()
        job.run(Progress())
        assert sorted(page.resources.filter(thumbnail__gt=0).values_list("name", flat=True)) == drawn
        assert Run.objects.filter(job="thumbnails").exists() == queued_again


def test_an_upload_of_many_files_sends_the_heavy_queue_one_message(
    cast, monkeypatch, django_capture_on_commit_callbacks
):
    page, sent = create_page(cast.owner, cast.group, title="Album"), []
    monkeypatch.setattr(perform, "apply_async", lambda arguments, **options: sent.append(arguments))
    with django_capture_on_commit_callbacks(execute=True):
        for name in "abc":
            upload(cast.owner, page, "", ContentFile(b"x", f"{name}.txt"))
    assert {"thumbnails", "extraction"} <= set(Run.objects.values_list("job", flat=True))
    assert len(sent) == 1  # For descriptions.
