"""The superuser's deeds: the site's notice and switch, and who is staff."""

import json
from collections.abc import Iterable

from allauth.mfa.models import Authenticator
from django.contrib.auth.models import Group
from django.db import transaction
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts.live.broadcast import EVERYONE
from accounts.models import Player
from accounts.refusal import Refusal
from games.models import SiteStatus
from lobby.staff.models import StaffAction
from lobby.staff.pushing import push_after_commit
from lobby.staff.services.log import Order, record


@transaction.atomic
def set_site_status(order: Order, status: SiteStatus, **columns: str | bool) -> None:
    record(order, StaffAction.Kind.SITE_STATUS, detail=json.dumps(columns, ensure_ascii=False))
    status, _created = SiteStatus.objects.update_or_create(pk=status.pk, defaults=columns)

    def render() -> str:
        notice = status.notice_in(get_language() or "")
        return render_to_string("staff/_site_notice.html", {"site_notice": notice})

    push_after_commit(EVERYONE, render)


@transaction.atomic
def set_roles(order: Order, player: Player, *, groups: Iterable[Group], superuser: bool) -> None:
    names = sorted(group.name for group in groups) + (["superuser"] if superuser else [])
    record(order, StaffAction.Kind.ROLES, player=player, detail=", ".join(names) or "–")
    if player == order.staff:
        raise Refusal("not_yourself", _("You cannot do this to your own account."))
    player.groups.set(groups)
    Player.objects.filter(pk=player.pk).update(is_staff=bool(names), is_superuser=superuser)


@transaction.atomic
def remove_second_factor(order: Order, player: Player) -> None:
    record(order, StaffAction.Kind.SECOND_FACTOR, player=player)
    Authenticator.objects.filter(user=player).delete()
