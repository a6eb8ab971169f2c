import os
import re
import subprocess
import sys
import textwrap

import requests

from tests.support import ROOT, eventually

PASSWORD = "a long test phrase"
WAYPOST = [sys.executable, str(ROOT / "manage.py")]


class LiveSite:
    """A real site in processes of its own."""

    def __init__(self, folder, command="serve", **environment):
        inherited = {k: v for k, v in os.environ.items() if k not in ("DJANGO_SETTINGS_MODULE", "DATABASE_URL")}
        self.data, self.log_file, self.command = folder / "data", folder / "log.txt", command
        self.environment = inherited | {"WAYPOST_DATA": str(self.data), "WAYPOST_OFFLINE": "1"} | environment

    def __enter__(self):
        with self.log_file.open("w") as log:
            arguments = [*WAYPOST, self.command, "--port", "0"]
            self.process = subprocess.Popen(arguments, env=self.environment, stdout=log, stderr=log)
        eventually(lambda: "listening on" in self.log or self.process.poll() is not None, 90)
        assert self.process.poll() is None, self.log
        self.url = "http://" + re.search(r"listening on (\S+)", self.log)[1]
        requests.get(self.url, timeout=60, allow_redirects=False)
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait(30)

    @property
    def log(self):
        return self.log_file.read_text()

    def manage(self, *arguments):
        done = subprocess.run([*WAYPOST, *map(str, arguments)], env=self.environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def shell(self, code):
        """Run Python in the site, with its models imported, and return what it prints."""
        return self.manage("shell", "--verbosity=0", "-c", textwrap.dedent(code)).strip()

    def add_user(self, name, admin=False):
        self.shell(f"User.objects.create_user({name!r}, '{name}@example.org', {PASSWORD!r}, is_superuser={admin})")

    def session(self, name, password=PASSWORD):
        session, login = requests.Session(), f"{self.url}/accounts/login/"
        token = session.get(login).cookies["csrftoken"]
        session.post(login, {"login": name, "password": password, "csrfmiddlewaretoken": token})
        assert "sessionid" in session.cookies
        session.headers["X-CSRFToken"] = session.cookies["csrftoken"]
        return session
