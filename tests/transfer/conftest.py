import io

import pytest
from django.core.management import call_command


@pytest.fixture
def run(db):
    """Runs a command and gives its output."""

    def command(*arguments):
        call_command(*map(str, arguments), stdout=(output := io.StringIO()))
        return output.getvalue()

    return command


@pytest.fixture
def folder(tmp_path):
    def write(files, name="Notes"):
        for path, content in files.items():
            (file := tmp_path / name / path).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write
