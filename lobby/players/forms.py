from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.emblems import Colours, Emblem, Face, face_of
from accounts.models import Player
from lobby.players.friends import announce_contacts


class ProfileForm(forms.Form):
    """Each field carries the value that it was shown with, so an old tab undoes nothing."""

    emblem = forms.ChoiceField(label=_("Emblem"), choices=Emblem, show_hidden_initial=True)
    colours = forms.ChoiceField(label=_("Colours"), choices=Colours, show_hidden_initial=True)
    challenges_from = forms.ChoiceField(
        label=_("Take challenges from"), choices=Player.Challengers, show_hidden_initial=True
    )
    hides_online = forms.BooleanField(
        label=_("Hide that I am online"), required=False, show_hidden_initial=True
    )

    def __init__(self, player: Player, data: Any = None) -> None:
        self.player, self.face = player, face_of(player)
        initial = {name: getattr(player, name) for name in self.base_fields}
        super().__init__(data, initial=initial | self.face._asdict())

    def emblem_choices(self) -> list[tuple[Face, str]]:
        return [(self.face._replace(emblem=key), str(label)) for key, label in Emblem.choices]

    def colour_choices(self) -> list[tuple[Face, str]]:
        return [(self.face._replace(colours=key), str(label)) for key, label in Colours.choices]

    def save(self) -> None:
        changes = {name: self.cleaned_data[name] for name in self.changed_data}
        Player.objects.filter(pk=self.player.pk, deleted_at=None).update(**changes)
        announce_contacts(self.player.pk)
