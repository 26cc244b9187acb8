from lobby.staff import groups
from lobby.tournaments.admin import series, tournaments  # noqa: F401

_BOTH = [
    f"tournaments.{name}"
    for name in ("view_tournament", "view_entry", "view_series", "cancel_tournament")
]
groups.allow(groups.SUPPORT, *_BOTH, "tournaments.schedule_series")
groups.allow(groups.MODERATOR, *_BOTH, "tournaments.remove_entry")
