"""API tokens, without their digests."""

from django.contrib import admin

from accounts.tokens.models import Token
from lobby.staff import groups
from lobby.staff.admin.base import RecordAdmin

groups.allow(groups.SUPPORT, "tokens.view_token")


@admin.register(Token)
class TokenAdmin(RecordAdmin):
    list_display = fields = ("name", "who", "created_at", "last_used_at")
    list_select_related = ["player"]
