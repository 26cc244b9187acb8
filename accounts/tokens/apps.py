from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from accounts import slots


class TokensConfig(AppConfig):
    name = "accounts.tokens"
    verbose_name = _("API tokens")

    def ready(self) -> None:
        slots.register("account_settings", "accounts/tokens/_setting.html", order=90)
