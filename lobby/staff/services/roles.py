"""Who is staff, and how they sign in. Only a superuser changes either."""

from collections.abc import Iterable

from allauth.mfa.models import Authenticator
from django.contrib.auth.models import Group
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.refusal import Refusal
from lobby.staff.models import StaffAction
from lobby.staff.services.log import ActionRequest, log_action


@transaction.atomic
def set_roles(
    request: ActionRequest, player: Player, *, groups: Iterable[Group], superuser: bool
) -> None:
    names = sorted(group.name for group in groups) + (["superuser"] if superuser else [])
    log_action(request, StaffAction.Kind.ROLES, player=player, detail=", ".join(names) or "–")
    if player == request.staff:
        raise Refusal("not_yourself", _("You cannot do this to your own account."))
    player.groups.set(groups)
    Player.objects.filter(pk=player.pk).update(is_staff=bool(names), is_superuser=superuser)


@transaction.atomic
def remove_second_factor(request: ActionRequest, player: Player) -> None:
    log_action(request, StaffAction.Kind.SECOND_FACTOR, player=player)
    Authenticator.objects.filter(user=player).delete()
