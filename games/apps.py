from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        from accounts import participation
        from accounts.messaging.priority import give_way
        from accounts.wallet import escrows
        from games.bot.batches import before_batch
        from games.table import seats, services, stakes

        before_batch.append(give_way)
        escrows.register(staked_by=stakes.staked_by, find=stakes.find_tables)
        participation.register(
            takes_part=lambda player_id: bool(seats.table_ids_of(player_id)),
            withdraw=services.remove_from_tables,
        )
