from typing import Any

from django.core.management.base import BaseCommand, CommandError

from accounts.wallet.models import Transfer, Wallet
from lobby.staff.audit import audit


class Command(BaseCommand):
    help = "Recompute every balance from the transfers, and check each escrow against its table."

    def handle(self, *args: Any, **options: Any) -> None:
        differences = audit()
        for difference in differences:
            self.stdout.write(str(difference))
        if differences:
            raise CommandError(f"the books do not balance. Differences: {len(differences)}.")
        wallets, transfers = Wallet.objects.count(), Transfer.objects.count()
        self.stdout.write(f"The books balance. Wallets: {wallets:,}. Transfers: {transfers:,}.")
