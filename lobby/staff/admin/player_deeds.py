"""What staff can do to a player."""

from allauth.mfa.utils import is_mfa_enabled
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from lobby.staff.admin.deeds import SUPERUSER, Deed
from lobby.staff.admin.forms import DurationForm, GoldForm, RolesForm
from lobby.staff.services import redress, restraints, upkeep

GRANT = Deed(
    "grant",
    _("Grant gold"),
    _("New gold goes to the player, who sees the reason in their statement."),
    "staff.move_gold",
    redress.grant_gold,
    GoldForm,
)
TAKE_BACK = Deed(
    "take_back",
    _("Take back gold"),
    _("Gold leaves the player’s balance, but not a stake in play. They see the reason."),
    "staff.move_gold",
    redress.take_back_gold,
    GoldForm,
)
MUTE = Deed(
    "mute",
    pgettext_lazy("staff deed", "Mute"),
    _("The player can play but not chat. They see the reason."),
    "staff.restrain_player",
    restraints.mute,
    DurationForm,
    applies_to=lambda player: player.is_active,
)
UNMUTE = Deed(
    "unmute",
    _("Lift the mute"),
    _("The player can chat again."),
    "staff.restrain_player",
    restraints.unmute,
    applies_to=lambda player: player.is_muted,
)
SUSPEND = Deed(
    "suspend",
    _("Suspend"),
    _("The player forfeits any match in play and cannot sit at a table. They see the reason."),
    "staff.restrain_player",
    restraints.suspend,
    DurationForm,
    applies_to=lambda player: player.is_active,
    is_grave=True,
)
UNSUSPEND = Deed(
    "unsuspend",
    _("Lift the suspension"),
    _("The player can play again."),
    "staff.restrain_player",
    restraints.unsuspend,
    applies_to=lambda player: player.is_suspended,
)
BAN = Deed(
    "ban",
    _("Ban"),
    _("The player is signed out, forfeits any match and cannot sign in. They see the reason."),
    "staff.restrain_player",
    restraints.ban,
    applies_to=lambda player: player.is_active,
    is_grave=True,
)
UNBAN = Deed(
    "unban",
    _("Lift the ban"),
    _("The player can sign in again."),
    "staff.restrain_player",
    restraints.unban,
    applies_to=lambda player: not player.is_active,
)
ROLES = Deed(
    "roles",
    _("Set staff roles"),
    _("With any role, the player can enter these pages. With none, they are no longer staff."),
    SUPERUSER,
    upkeep.set_roles,
    RolesForm,
)
SECOND_FACTOR = Deed(
    "second_factor",
    _("Remove the second factor"),
    _("For someone who has lost their device and recovery codes. Make sure of who is asking."),
    SUPERUSER,
    upkeep.remove_second_factor,
    applies_to=is_mfa_enabled,
    is_grave=True,
)

PUNISHMENTS = [MUTE, SUSPEND, BAN]
ALL = [GRANT, TAKE_BACK, MUTE, UNMUTE, SUSPEND, UNSUSPEND, BAN, UNBAN, ROLES, SECOND_FACTOR]
