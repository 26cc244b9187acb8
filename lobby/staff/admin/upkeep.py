"""The site's notice and switch, the staff log and the groups."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.models import Group
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.models import SiteStatus
from lobby.staff.admin.base import RecordAdmin
from lobby.staff.admin.deeds import Deed
from lobby.staff.admin.filters import DoneByFilter, PlayerFilter, TableFilter
from lobby.staff.admin.forms import SiteStatusForm
from lobby.staff.admin.links import joined, player_link
from lobby.staff.groups import permission_name, role_name
from lobby.staff.models import StaffAction
from lobby.staff.services.upkeep import set_site_status

EDIT_STATUS = Deed(
    "edit",
    _("Set the notice and the switch"),
    _(
        "The notice appears at once on every page; leave it empty to remove it. "
        "While new tables are stopped, nobody can sit down, and running matches play on."
    ),
    "games.change_sitestatus",
    set_site_status,
    SiteStatusForm,
)


@admin.register(SiteStatus)
class SiteStatusAdmin(RecordAdmin):
    deeds = [EDIT_STATUS]
    fields = SiteStatusForm.COLUMNS

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> SiteStatus:
        return SiteStatus.current()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect(self.url_of(SiteStatus.current(), EDIT_STATUS.slug))

    def url_after_deed(self, record: Any) -> str:
        return reverse("admin:index")


@admin.register(StaffAction)
class StaffActionAdmin(RecordAdmin):
    list_display = fields = ("at", "done_by", "kind", "who", "where", "detail", "reason")
    list_filter = [PlayerFilter, DoneByFilter, TableFilter, "kind"]
    list_select_related = ["staff", "player"]

    @admin.display(description=_("done by"))
    def done_by(self, action: StaffAction) -> str:
        return player_link(action.staff)


@admin.register(Group)
class GroupAdmin(RecordAdmin):
    list_display = ["role"]
    fields = ["role", "members", "may"]

    @admin.display(description=_("name"))
    def role(self, group: Group) -> str:
        return role_name(group)

    @admin.display(description=_("members"))
    def members(self, group: Group) -> str:
        return joined(player_link(player) for player in group.user_set.all())

    @admin.display(description=_("permissions"))
    def may(self, group: Group) -> str:
        return joined(map(permission_name, group.permissions.select_related("content_type")))
