from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Table
from games.rules.match import LENGTHS
from games.table.services import Terms
from games.table.terms import fee_for
from lobby.tables.fields import SwitchField, WordField


class TermsForm(forms.Form):
    """What a new table or a quick match is played for. A field left out has its default."""

    length = WordField(label=_("Match length"), required=False, choices=[(n, n) for n in LENGTHS])
    opening = WordField(label=_("Opening"), required=False, choices=Table.Opening.choices)
    stake = WordField(
        label=_("Stake"), required=False, choices=lambda: [(s, s) for s in settings.TAVLA_STAKES]
    )
    private = SwitchField(label=_("Private"), required=False)

    def terms(self) -> Terms:
        values, default = self.cleaned_data, Terms()
        return Terms(
            length=int(values["length"] or default.length),
            opening=values["opening"] or str(default.opening),
            stake=int(values["stake"] or default.stake),
            private=bool(values["private"]),
        )


class RangesForm(forms.Form):
    """The base of the filter's form: a range must not end below its start."""

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        for name in ("stake", "rating"):
            least, most = values.get(f"{name}_min"), values.get(f"{name}_max")
            if least is not None and most is not None and least > most:
                problem = gettext("%(most)s is below the lower bound, %(least)s.")
                self.add_error(f"{name}_max", problem % {"least": least, "most": most})
        return values


def stake_options(balance: int) -> list[dict[str, Any]]:
    return [
        {
            "stake": stake,
            "fee": fee_for(stake),
            "profit": stake - fee_for(stake),
            "too_dear": stake > balance,
        }
        for stake in settings.TAVLA_STAKES
    ]
