"""Every admin class. Records are read-only; whatever staff change goes through a Deed."""

from allauth.account.admin import EmailAddress
from allauth.mfa.admin import Authenticator
from django.contrib import admin
from django.contrib.auth.admin import Group  # type: ignore[attr-defined]

# Their stock pages would change things with no reason logged, and show second-factor secrets.
admin.site.unregister([Authenticator, EmailAddress, Group])

from lobby.staff.admin import cases, ledger, players, tables, upkeep  # noqa: E402, F401
