"""List filters set by links. Each offers only its current value: all players would be too many."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.numbers import read_whole
from accounts.wallet.models import Wallet
from games.models import Seat, Table
from lobby.staff.overview import RUNNING


class PlayerFilter(admin.SimpleListFilter):
    title = _("player")
    parameter_name = "player"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        value = self.value()
        if value is None:
            return []
        player = Player.objects.filter(pk=read_whole(value) or 0).first()
        if player is None:
            raise IncorrectLookupParameters
        return [(value, player.display_name)]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return self.narrow(queryset, read_whole(self.value() or "") or 0)

    def narrow(self, rows: QuerySet, player_id: int) -> QuerySet:
        return rows.filter(player_id=player_id)


class SeatedFilter(PlayerFilter):
    def narrow(self, rows: QuerySet, player_id: int) -> QuerySet:
        return rows.filter(pk__in=Seat.objects.filter(player_id=player_id).values("table_id"))


class WalletOwnerFilter(PlayerFilter):
    def narrow(self, rows: QuerySet, player_id: int) -> QuerySet:
        wallet = Wallet.objects.filter(owner_id=player_id).first()
        return rows.filter(source=wallet) | rows.filter(target=wallet) if wallet else rows.none()


class ReporterFilter(PlayerFilter):
    title = _("reported by")
    parameter_name = "reporter"

    def narrow(self, rows: QuerySet, player_id: int) -> QuerySet:
        return rows.filter(reporter_id=player_id)


class DoneByFilter(PlayerFilter):
    title = _("done by")
    parameter_name = "staff"

    def narrow(self, rows: QuerySet, player_id: int) -> QuerySet:
        return rows.filter(staff_id=player_id)


class TableFilter(admin.SimpleListFilter):
    title = _("table")
    parameter_name = "table"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        value = self.value()
        if value is not None and not value.isalnum():
            raise IncorrectLookupParameters
        return [(value, value)] if value else []

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset.filter(table_id=self.value())


class TableStateFilter(admin.SimpleListFilter):
    title = _("status")
    parameter_name = "show"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [
            ("live", _("Live tables")),
            ("resting", _("Paused and slow tables")),
            *Table.End.choices,
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        if self.value() == "live":
            return queryset.filter(RUNNING, status__in=Table.LIVE)
        if self.value() == "resting":
            return queryset.filter(~RUNNING, status__in=Table.LIVE)
        return queryset.filter(end=self.value()) if self.value() in Table.End.values else queryset
