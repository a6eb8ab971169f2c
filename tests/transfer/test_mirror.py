import os

import pytest

from jobrunner.runs import Progress
from wiki.core.files import write_atomically
from wiki.transfer import mirror, scratch


@pytest.mark.parametrize("settled", [0, mirror.SETTLED_NANOSECONDS])
def test_a_mirror_holds_the_files_as_they_were_at_its_last_refresh(tmp_path, monkeypatch, settled):
    monkeypatch.setattr(mirror, "SETTLED_NANOSECONDS", settled)
    top = tmp_path / "top"
    for name in ("a/kept", "a/replaced", "b/moved", "c/deleted"):
        write_atomically(top / name, [name.encode()])
    with scratch.scratch_folder(tmp_path) as holding:
        copy = mirror.Mirror(top, holding, lambda path: False)
        copy.refresh()
        write_atomically(top / "a/replaced", [b"new"])
        (top / "b").rename(top / "d")
        (top / "c/deleted").unlink()
        copy.refresh()
        (top / "a/kept").unlink()
        held = {str(path.relative_to(top)): link.read_bytes() for path, link in copy.contents() if link.is_file()}
    assert held == {"a/kept": b"a/kept", "a/replaced": b"new", "d/moved": b"b/moved"}


def test_what_an_interrupted_backup_left_goes_and_a_running_one_is_left_alone(settings):
    resources = settings.WAYPOST_DATA / "resources"
    with scratch.scratch_folder(resources) as running:
        left = resources / f"{scratch.PREFIX}killed"
        write_atomically(left / "0", [b"link"])
        for folder in (left, running):
            os.utime(folder, (0, 0))
        scratch.run(Progress())
        assert list(resources.iterdir()) == [running]
