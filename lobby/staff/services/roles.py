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

SUPERUSER_ROLE = "superuser"


def roles_of(player: Player) -> set[str]:
    groups = set(player.groups.values_list("name", flat=True))
    return groups | {SUPERUSER_ROLE} if player.is_superuser else groups


@transaction.atomic
def set_roles(
    request: ActionRequest,
    player: Player,
    *,
    groups: Iterable[Group],
    superuser: bool,
    shown: dict[str, bool],
) -> None:
    """A role whose box was left as the form had `shown` it stays as it is now."""
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    ticked = {group.name for group in groups} | ({SUPERUSER_ROLE} if superuser else set())
    untouched = {role for role, was_ticked in shown.items() if was_ticked == (role in ticked)}
    roles = (ticked - untouched) | (roles_of(player) & untouched)
    detail = ", ".join(sorted(roles)) or "–"
    log_action(request, StaffAction.Kind.ROLES, player=player, detail=detail)
    if player == request.staff:
        raise Refusal("not_yourself", _("You cannot do this to your own account."))
    if player.deleted_at:
        raise Refusal("account_deleted", _("This account has been deleted."))
    player.groups.set(Group.objects.filter(name__in=roles))
    Player.objects.filter(pk=player.pk).update(
        is_staff=bool(roles), is_superuser=SUPERUSER_ROLE in roles
    )


@transaction.atomic
def remove_second_factor(request: ActionRequest, player: Player) -> None:
    log_action(request, StaffAction.Kind.SECOND_FACTOR, player=player)
    Authenticator.objects.filter(user=player).delete()
