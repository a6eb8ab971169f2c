import re
import shutil
import subprocess
from datetime import timedelta

import pytest
import requests
from django.core import mail
from django.core.checks import run_checks
from django.test import override_settings
from django.utils import timezone

from jobrunner import health
from jobrunner.models import Heartbeat, Run
from tests.support import ROOT, eventually, missing
from tests.support.live import LiveSite
from tests.support.servers import free_port
from wiki.site.mail import mail_settings


def test_health_notices_a_stalled_beat_or_worker(db, client):
    health.beat()
    assert client.get("/health").status_code == 200
    long_ago = timezone.now() - timedelta(minutes=5)
    Run.objects.create(job="recommend", queued=long_ago)
    Heartbeat.objects.update(at=long_ago)
    response = client.get("/health")
    assert response.status_code == 503 and "beat" in response.text and "heavy worker" in response.text


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("WAYPOST_MAX_UPLOAD_MB", "20GB"),
        ("WAYPOST_TIME_ZONE", "Berlin"),
        ("WAYPOST_WITHOUT", "messages"),
        ("EMAIL_URL", "mail.example.org"),
        ("WAYPOST_DATA", "/proc"),  # Not even root can write there.
    ],
)
def test_a_variable_that_cannot_be_used_is_named(tmp_path, name, value):
    with pytest.raises(AssertionError, match=f"^{name} cannot be used"):
        LiveSite(tmp_path, **{name: value}).manage("check")


def test_the_checks_name_an_unknown_rate_method_or_sign_in_page(settings):
    settings.WAYPOST_RATES, settings.RECOMMENDER_METHOD, settings.LOGIN_URL = {"posts": 5}, "best", "/enter/"
    assert {fault.id for fault in run_checks(tags=["waypost"])} == {"wiki.E009", "wiki.W008", "recommender.E001"}


def test_a_command_on_an_empty_database_says_what_to_do(tmp_path):
    with pytest.raises(AssertionError, match=r"^The database is empty"):
        LiveSite(tmp_path).manage("recommend")


def test_the_deployment_check_is_clean(tmp_path):
    site = LiveSite(tmp_path, WAYPOST_URL="https://wiki.example.org")
    assert "no issues" in site.manage("check", "--deploy", "--fail-level=WARNING")


def test_mail_goes_where_its_url_says_without_a_warning(tmp_path):
    site = LiveSite(tmp_path, EMAIL_URL=f"filemail:///{tmp_path}/mail", PYTHONWARNINGS="error")
    site.shell("from django.core.mail import send_mail; send_mail('Hello', 'Text', None, ['ada@example.org'])")
    assert "To: ada@example.org" in next((tmp_path / "mail").iterdir()).read_text()


def test_every_part_of_a_mail_url_is_used():
    with override_settings(**mail_settings("smtp+tls://ada:p%40ss@mail.example.org:2525")):
        server = mail.mailers.default if hasattr(mail, "mailers") else mail.get_connection()
    assert (server.host, server.port, server.username, server.password) == ("mail.example.org", 2525, "ada", "p@ss")
    assert (server.use_tls, server.use_ssl, server.timeout) == (True, False, 20)


def test_a_visitor_cannot_make_the_server_store_a_large_body(db, client):
    assert client.post("/accounts/login/", CONTENT_LENGTH=str(10**9)).status_code == 413


def test_web_processes_load_no_numerics(tmp_path):
    code = "import sys, wiki.urls, wiki.site.processes; print({'numpy', 'scipy', 'stripe'} & set(sys.modules))"
    assert LiveSite(tmp_path).shell(code) == "set()"


def test_jobs_run_on_postgresql_and_redis(tmp_path, postgres_url, redis_url):
    with LiveSite(tmp_path, DATABASE_URL=postgres_url, BROKER_URL=redis_url) as site:
        eventually(lambda: "recommend: " in site.log and requests.get(f"{site.url}/health").ok, 60)
    assert "Traceback" not in site.log and not (site.data / "waypost.sqlite3").exists()


def test_a_broker_that_is_down_is_tried_once(tmp_path):
    code = """
        import time
        from jobrunner.tasks import nudge, tick
        time.sleep = lambda seconds: print("waited")
        nudge(tick)
    """
    assert LiveSite(tmp_path, BROKER_URL=f"redis://127.0.0.1:{free_port()}/0").shell(code) == ""


def test_sqlite_waits_for_the_disk_for_all_but_views(tmp_path):
    code = """
        from django.db import connection
        from recommender.durability import unsynced
        level = lambda: print(*connection.cursor().execute("PRAGMA synchronous").fetchone())
        level()
        with unsynced():
            level()
        level()
    """
    assert LiveSite(tmp_path).shell(code).split() == ["2", "1", "2"]


def test_an_issuer_may_end_in_a_slash(tmp_path):
    site = LiveSite(tmp_path, OIDC_ISSUER="https://id.example.org/o/", OIDC_CLIENT_ID="a", OIDC_CLIENT_SECRET="b")
    code = "from django.conf import settings; print(settings.SOCIALACCOUNT_PROVIDERS)"
    assert "'https://id.example.org/o'" in site.shell(code)


UPLOAD = """
    from django.core.files.base import ContentFile
    from wiki.groups.actions import create_group
    from wiki.pages.actions import create_page
    from wiki.resources.actions import upload
    user = User.objects.create_user("keeper")
    page = create_page(user, create_group(user, name="Films", join_rule="open"), title="Reels")
    upload(user, page, "", ContentFile(b"0123456789", "Häxan's reel.mp4"))
"""


@pytest.mark.filterwarnings("ignore:Unverified HTTPS")
def test_the_nginx_example_hands_files_off(tmp_path):
    if not (nginx := shutil.which("nginx", path="/usr/sbin:/usr/bin")):
        missing("nginx")
    port = free_port()
    address = f"https://127.0.0.1:{port}"
    certificate = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out fullchain.pem"
    subprocess.run(certificate.split(), cwd=tmp_path, check=True, capture_output=True)
    site = LiveSite(tmp_path, WAYPOST_URL=address, WAYPOST_ACCEL_PREFIX="/_files")
    with site:
        site.shell(UPLOAD)
        local = {"listen 443": f"listen 127.0.0.1:{port}", "/etc/ssl/waypost": tmp_path, "/var/lib/waypost": site.data}
        local["http://127.0.0.1:8000"] = site.url
        server = re.sub("|".join(local), lambda found: str(local[found[0]]), (ROOT / "deploy/nginx.conf").read_text())
        temporary = "".join(f"{name}_temp_path tmp;" for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        config = (
            f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {temporary}\n{server} }}"
        )
        (tmp_path / "nginx.conf").write_text(config)
        with subprocess.Popen([nginx, "-p", tmp_path, "-e", "stderr", "-c", "nginx.conf"]) as proxy:
            try:
                eventually((tmp_path / "pid").exists)
                part = requests.get(f"{address}/r/1/file/", headers={"Range": "bytes=2-4"}, verify=False)
                direct = requests.get(f"{address}/_files{site.data}/secret_key", verify=False)
            finally:
                proxy.terminate()
    assert (part.status_code, part.content, direct.status_code) == (206, b"234", 404)
