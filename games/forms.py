from django import forms

from accounts.models import Player


class PreferencesForm(forms.ModelForm):
    class Meta:
        model = Player
        fields = ["auto_roll", "auto_forced", "sound", "mirrored", "point_numbers"]
