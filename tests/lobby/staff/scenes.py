"""Scenes for a running site, set through Site.call."""

from django.contrib.auth.models import Group

from accounts.models import Player
from tests.site import PASSWORD


def hire(player_id, group=None):
    player = Player.objects.get(pk=player_id)
    player.is_staff, player.is_superuser = True, group is None
    player.set_password(PASSWORD)
    player.save()
    player.groups.set(Group.objects.filter(name=group))
