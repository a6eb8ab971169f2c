from email.policy import EmailPolicy
from typing import Any

from django.core.mail import EmailMessage


class ListMail(EmailMessage):
    """A mail that mail programs can unsubscribe from with one click (RFC 8058)."""

    def __init__(self, subject: str, body: str, address: str, unsubscribe_url: str) -> None:
        headers = {"List-Unsubscribe": f"<{unsubscribe_url}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
        super().__init__(" ".join(subject.split()), body, to=[address], headers=headers)

    def message(self, **kwargs: Any) -> Any:
        """Django 6 would fold the long address into encoded words, which mail programs do not read here."""
        message = super().message(**kwargs)
        if isinstance(message.policy, EmailPolicy):
            message.policy = message.policy.clone(refold_source="none")
            del message["List-Unsubscribe"]
            message.set_raw("List-Unsubscribe", self.extra_headers["List-Unsubscribe"])
        return message
