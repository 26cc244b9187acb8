from games.models.site import Heartbeat, SiteStatus
from games.models.tables import (
    CHAT_LENGTH,
    BotLevel,
    ChatLine,
    Event,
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
    "Seat",
    "SiteStatus",
    "Table",
    "bot_name",
    "new_table_id",
]
