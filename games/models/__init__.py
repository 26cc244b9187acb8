from games.models.site import Heartbeat, Outage, SiteStatus
from games.models.tables import (
    CHAT_LENGTH,
    BotLevel,
    ChatLine,
    Event,
    Reservation,
    Seat,
    Table,
    bot_name,
    new_table_id,
)

__all__ = [
    "CHAT_LENGTH",
    "BotLevel",
    "ChatLine",
    "Event",
    "Heartbeat",
    "Outage",
    "Reservation",
    "Seat",
    "SiteStatus",
    "Table",
    "bot_name",
    "new_table_id",
]
