import uuid

from django import forms
from django.core.validators import URLValidator
from django.utils.translation import gettext_lazy as _

from wiki.credits import ads, conf
from wiki.forms import Form

MOST_CREDITS = 10_000_000


class OnceForm(Form):
    """Carries a key of its own, so that sending it twice does the thing once."""

    key = forms.UUIDField(initial=uuid.uuid4, widget=forms.HiddenInput)


class BuyForm(OnceForm):
    credits = forms.TypedChoiceField(coerce=int, choices=[(size, size) for size in conf.BUNDLES])


class RedeemForm(OnceForm):
    credits = forms.IntegerField(
        label=_("Credits to redeem"), min_value=conf.SMALLEST_REDEMPTION, max_value=MOST_CREDITS
    )


class AdForm(OnceForm):
    name = forms.CharField(label=_("Headline"), max_length=25)
    text = forms.CharField(label=_("Text"), max_length=35)
    url = forms.CharField(label=_("Link"), max_length=1000, validators=[URLValidator(["http", "https"])])
    keywords = forms.CharField(label=_("Keywords"), max_length=1000, help_text=_("With commas between them."))
    days = forms.TypedChoiceField(label=_("Days, from today"), coerce=int, choices=[(n, n) for n in ads.DURATIONS])
    budget = forms.IntegerField(
        label=_("Bid, in credits"),
        min_value=1,
        max_value=MOST_CREDITS,
        required=False,
        help_text=_("Leave it empty to see the minimum. A higher bid is shown more often."),
    )

    def clean_keywords(self) -> list[str]:
        keywords = list(dict.fromkeys(filter(None, map(ads.keyword_of, self.cleaned_data["keywords"].split(",")))))
        if not 0 < len(keywords) <= ads.MOST_KEYWORDS or max(map(len, keywords)) > ads.LONGEST_KEYWORD:
            limits = {"count": ads.MOST_KEYWORDS, "length": ads.LONGEST_KEYWORD}
            raise forms.ValidationError(_("Give 1 to %(count)s keywords, each of up to %(length)s letters.") % limits)
        return keywords

    def clean_budget(self) -> int:
        return self.cleaned_data["budget"] or 0
