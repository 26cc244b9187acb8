from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from accounts import slots


class FairPlayConfig(AppConfig):
    name = "lobby.fairplay"
    verbose_name = _("Fair play")

    def ready(self) -> None:
        slots.register("staff_figures", "admin/fairplay/figure.html")
