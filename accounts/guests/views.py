from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from accounts.privacy.deletion import delete_account
from accounts.signed_in import player_of


@never_cache
def leave(request: HttpRequest) -> HttpResponse:
    """A guest could never sign in again, so signing out is deleting. It needs no password."""
    if not getattr(request.user, "is_guest", False):
        return redirect("home")
    if request.method != "POST":
        days = round(settings.TAVLA_GUEST_SECONDS / (24 * 3600))
        return render(request, "accounts/guests/leave.html", {"days": days})
    delete_account(player_of(request).pk)
    auth.logout(request)
    messages.success(request, gettext("You have left, and your guest record is erased."))
    return redirect("home")
