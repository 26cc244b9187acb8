from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

from accounts import slots


class StaffConfig(AppConfig):
    name = "lobby.staff"
    verbose_name = _("Staff")

    def ready(self) -> None:
        from lobby.staff.groups import create_groups

        slots.register("ribbons", "staff/_ribbons.html")
        post_migrate.connect(create_groups, sender=self)
