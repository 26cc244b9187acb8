from django.contrib import admin
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from lobby.players.models import Friendship
from lobby.staff import groups
from lobby.staff.admin.base import RecordAdmin
from lobby.staff.admin.filters import PlayerFilter
from lobby.staff.admin.links import player_link

for role in (groups.SUPPORT, groups.MODERATOR):
    groups.allow(role, "players.view_friendship")


class EitherPlayerFilter(PlayerFilter):
    def narrow(self, rows: QuerySet, player_id: int) -> QuerySet:
        return rows.filter(Q(sender=player_id) | Q(recipient=player_id))


@admin.register(Friendship)
class FriendshipAdmin(RecordAdmin):
    list_display = fields = ("created_at", "asked_by", "asked", "accepted_at")
    list_filter = [EitherPlayerFilter]
    list_select_related = ["sender", "recipient"]

    @admin.display(description=_("asked by"))
    def asked_by(self, friendship: Friendship) -> str:
        return player_link(friendship.sender)

    @admin.display(description=_("player"))
    def asked(self, friendship: Friendship) -> str:
        return player_link(friendship.recipient)
