"""Jobs that are still owed. A payload can hold a letter's secret link, so it is not shown."""

from django.contrib import admin

from accounts.models import OutboxJob
from lobby.staff.admin.base import RecordAdmin


@admin.register(OutboxJob)
class OutboxJobAdmin(RecordAdmin):
    list_display = fields = ("handler", "created_at", "attempts", "due_at")
