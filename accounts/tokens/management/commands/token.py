from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from accounts.models import Player
from accounts.refusal import Refusal
from accounts.tokens.services import create_token


class Command(BaseCommand):
    help = "Print a new API token for a player."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the player's name, in any letter case")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        player = Player.objects.named(name).first()
        if player is None:
            raise CommandError(f"No player is named {name!r}.")
        try:
            self.stdout.write(create_token(player_id=player.pk, name="tavla token"))
        except Refusal as refusal:
            raise CommandError(refusal.text) from None
