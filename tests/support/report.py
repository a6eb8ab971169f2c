"""`pytest --ui-report FOLDER` runs the browser journeys in each browser at each size, and writes an HTML report."""

import shutil
from html import escape
from pathlib import Path

import pytest

from tests.support.browser import PROGRAMS, SIZES, Browser

STYLE = "img{height:16rem;margin:4px;border:1px solid} .passed{color:green} .failed{color:red}"


class UiReport:
    def __init__(self, folder):
        if absent := [name for names in PROGRAMS.values() for name in names if not shutil.which(name)]:
            pytest.exit(f"The UI suite needs these on the PATH: {', '.join(absent)}", 1)
        self.folder, self.cases = Path(folder), []
        shutil.rmtree(self.folder / "shots", ignore_errors=True)
        (self.folder / "shots").mkdir(parents=True)

    def pytest_generate_tests(self, metafunc):
        """Each way is a module-wide parameter, so that a module's site starts afresh for it."""
        if "way" in metafunc.fixturenames:
            ways = [(kind, size) for kind in PROGRAMS for size in SIZES]
            metafunc.parametrize("way", ways, ids="-".join, indirect=True, scope="module")

    def pytest_runtest_logreport(self, report):
        if report.when == "teardown":
            shots = [self.folder / "shots" / f"{len(self.cases)}-{n}.png" for n in range(len(Browser.shots))]
            for path, png in zip(shots, Browser.shots, strict=True):
                path.write_bytes(png)
            self.cases.append((self.outcome, shots))
        elif report.when == "setup":
            Browser.shots, self.outcome = [], report
        else:
            self.outcome = report

    def pytest_sessionfinish(self):
        sections = [
            f'<h2>{escape(report.nodeid)}: <span class="{report.outcome}">{report.outcome}</span></h2>'
            f"<pre>{escape(report.longreprtext)}</pre>"
            + "".join(f'<a href="shots/{shot.name}"><img src="shots/{shot.name}" alt="A step"></a>' for shot in shots)
            for report, shots in self.cases
        ]
        passed = sum(report.passed for report, _ in self.cases)
        head = f"<!doctype html><meta charset=utf-8><title>UI suite</title><style>{STYLE}</style>"
        (self.folder / "index.html").write_text(
            f"{head}<h1>{passed} of {len(self.cases)} passed</h1>{''.join(sections)}"
        )

    def pytest_terminal_summary(self, terminalreporter):
        terminalreporter.write_line(f"The report is {self.folder / 'index.html'}")
