from django.apps import AppConfig

from accounts import slots


class StudyConfig(AppConfig):
    name = "games.study"

    def ready(self) -> None:
        slots.register("home.side", "games/study/_home.html")
        slots.register("profile_figures", "games/study/_profile_figure.html")
        slots.register("table.head", "games/study/_table_head.html")
        slots.register("table.match_over", "games/review/_summary_slot.html")
        slots.register("table.coach", "games/study/_coach_slot.html")
        slots.register("table.drawers", "games/study/_coach_drawer.html")
