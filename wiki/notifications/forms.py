from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from wiki.accounts.addresses import address_of
from wiki.core.forms import ModelForm
from wiki.notifications.models import MailChoice


class MailChoiceForm(ModelForm):
    class Meta:
        model = MailChoice
        fields = ["notifications", "digest_days"]

    def clean_digest_days(self) -> int:
        if self.cleaned_data["digest_days"] and not self.address:
            raise ValidationError(_("A digest needs a confirmed email address."))
        return self.cleaned_data["digest_days"]

    @property
    def address(self) -> str:
        return address_of(self.instance.user)
