"""Mail, through a real SMTP server that wants STARTTLS and a password."""

import re
import ssl
import subprocess
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.test import override_settings
from django.urls import reverse
from django.utils import timezone

from jobrunner import runs, tasks
from jobrunner.models import Run
from tests.support.servers import free_port
from wiki.models import Notification
from wiki.notifications import mail
from wiki.site.mail import mail_settings
from wiki.threads.actions import start_thread


class Mailbox:
    """`replies` has the answer to give, by command and name, instead of accepting."""

    def __init__(self):
        self.replies, self.received, self.password = {}, {}, b"secret"

    def authenticate(self, server, session, envelope, mechanism, data):
        return AuthResult(success=data.password == self.password, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address.partition("@")[0])
        return self.replies.get(("RCPT", envelope.rcpt_tos[0]), "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if reply := self.replies.get(("DATA", envelope.rcpt_tos[0])):
            return reply
        assert envelope.rcpt_tos[0] not in self.received
        self.received[envelope.rcpt_tos[0]] = envelope.content.decode()
        return "250 OK"


@pytest.fixture
def smtp(cast, tmp_path, monkeypatch):
    """The owner and the member each have a confirmed address, and a notification to be mailed."""
    command = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*command.split(), "-keyout", "key", "-out", "pem"], cwd=tmp_path, check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "pem"))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "pem", tmp_path / "key")
    for user in (cast.owner, cast.member):
        user.emailaddress_set.create(email=f"{user}@example.org", verified=True)
    mailbox, port = Mailbox(), free_port()
    options = {"require_starttls": True, "auth_required": True, "authenticator": mailbox.authenticate}
    server = Controller(mailbox, "127.0.0.1", port, tls_context=tls, **options)
    server.start()
    site = {"WAYPOST_SENDS_MAIL": True, "WAYPOST_URL": "https://wiki.example.org"}
    with override_settings(**site, **mail_settings(f"smtp+tls://site:secret@127.0.0.1:{port}")):
        start_thread(cast.owner, cast.group, title="Plans", text="@member")
        start_thread(cast.member, cast.group, title="Ideas", text="@owner")
        yield mailbox
    server.stop()


def run_job():
    runs.perform(run := runs.enqueue("mail"))
    return run


def test_mail_arrives_with_a_plain_unsubscribe_header(smtp):
    assert run_job().state == "done"
    assert re.search(r"List-Unsubscribe:\s+<https://wiki.example.org/\S+>\r\n", smtp.received["member"])


def test_an_unconfirmed_address_is_told_nothing(cast, smtp):
    cast.member.email = "member@example.org"
    cast.member.save()
    cast.member.emailaddress_set.update(verified=False)
    run_job()
    assert set(smtp.received) == {"owner"}


@pytest.mark.parametrize("command", ["RCPT", "DATA"])
@pytest.mark.parametrize(("reply", "state", "later"), [("554 No", "done", set()), ("450 Busy", "failed", {"owner"})])
def test_one_refusal_holds_up_nobody_else_and_a_deferral_is_tried_again(smtp, command, reply, state, later):
    smtp.replies[command, "owner"] = reply
    run = run_job()
    assert set(smtp.received) == {"member"} and run.state == state and reply[:3] in run.errors[0]
    smtp.replies.clear()
    assert run_job().state == "done" and set(smtp.received) == {"member"} | later


def test_a_mail_that_is_deferred_for_days_is_given_up(smtp):
    smtp.replies["RCPT", "owner"] = "452 Full"
    Notification.objects.update(created=timezone.now() - timedelta(days=6))
    assert run_job().counts["refused"] == 1


def test_a_wrong_password_loses_no_mail_and_a_reset_does_not_claim_to_be_sent(smtp, client):
    smtp.password = b"changed"
    page = client.post("/accounts/password/reset/", {"email": "member@example.org"}, follow=True).text
    assert "could not be sent" in page and "We have sent" not in page
    assert run_job().state == "failed"
    smtp.password = b"secret"
    run_job()
    assert set(smtp.received) == {"owner", "member"}


def test_mail_takes_short_turns_on_the_quick_queue(smtp, monkeypatch):
    nudged = []
    monkeypatch.setattr(tasks, "nudge", lambda task, pk: nudged.append(task.name))
    monkeypatch.setattr(mail, "SECONDS_A_RUN", 0)
    run_job()
    assert len(smtp.received) == 1 and nudged == ["jobrunner.perform_quick"]
    assert Run.objects.filter(job="mail", state="queued").exists()


def test_a_digest_needs_a_confirmed_address(cast, as_, smtp):
    url = reverse("wiki:notification_settings")
    assert "needs a confirmed email address" in as_(cast.outsider).post(url, {"digest_days": 7}).text
    assert "Mail goes to member@example.org" in as_(cast.member).post(url, {"digest_days": 7}, follow=True).text
