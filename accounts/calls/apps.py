from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules
from django.utils.translation import gettext_lazy as _


class CallsConfig(AppConfig):
    name = "accounts.calls"
    verbose_name = _("Notifications")

    def ready(self) -> None:
        autodiscover_modules("calls")
