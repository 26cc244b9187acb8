from django.apps import AppConfig

from accounts import slots


class GuestsConfig(AppConfig):
    name = "accounts.guests"

    def ready(self) -> None:
        slots.register("table.match_over", "accounts/guests/_keep_the_match.html", order=10)
