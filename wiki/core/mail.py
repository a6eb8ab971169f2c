import django
from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend


def mail_connection() -> BaseEmailBackend:
    """Django 6.1 replaces `get_connection` with `mailers`."""
    if django.VERSION < (6, 1):
        return mail.get_connection()
    return vars(mail)["mailers"].default
