import os
import re
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"


def missing(what):
    """Skip for want of a program or a server, which CI must never lack."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.2)
    return result


def squeezed(html):
    """The HTML without the line breaks and indentation that the formatter puts in templates."""
    return re.sub(r"\s+(?=</)|(?<=>)(?<!</a>)\s+", "", " ".join(html.split()))
