from wiki.core.forms import ModelForm
from wiki.notifications.models import MailChoice


class MailChoiceForm(ModelForm):
    class Meta:
        model = MailChoice
        fields = ["notifications", "digest_days"]
