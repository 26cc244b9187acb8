"""Where allauth meets the site's rules for names, and its mail."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext

from accounts import names
from accounts.language import chosen_by_visitor, language_of
from accounts.models import Player, name_taken

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):
    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = Player.normalize_username(username)
        names.validate_name(name)
        if not shallow and Player.objects.named(name).exists():
            raise name_taken()
        if names.is_reserved(name) or _resembles_staff(name):
            raise ValidationError(gettext("That name could be mistaken for a bot or for staff."))
        return name

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """Every spelling of a name signs in, and all of them share one limit on failures."""
        if player := Player.objects.named(credentials.get("username", "")).first():
            credentials["username"] = player.username
        # Given an address too, allauth would count by that, which a stranger can use up.
        credentials.pop("email", None)
        return super().authenticate(request, **credentials)

    def set_password(self, user: Player, password: str) -> None:
        """Guesses at the old password no longer count. allauth forgets only those by address."""
        super().set_password(user, password)
        self._delete_login_attempts_cached_email(self.request, username=user.username)

    def respond_user_inactive(self, request: HttpRequest, user: Player) -> HttpResponse:
        """Only someone who knows the password gets here, so they may read the ban's reason."""
        return render(request, "staff/banned.html", {"player": user})

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def new_user(self, request: HttpRequest) -> Player:
        return Player(language=chosen_by_visitor(request))

    def send_notification_mail(
        self,
        template_prefix: str,
        user: Player,
        context: dict[str, Any] | None = None,
        email: str | None = None,
    ) -> None:
        """allauth does not tell `send_mail` whom a notification is for."""
        context = {**(context or {}), "user": user}
        super().send_notification_mail(template_prefix, user, context, email)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """A mail server that is away must not fail the sign-up or change that was just saved."""
        try:
            with translation.override(language_of(context.get("user"))):
                super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Could not send %s: %r", template_prefix, error)
            problem = gettext("The e-mail could not be sent. Please try again later.")
            messages.error(self.request, problem)


def _resembles_staff(name: str) -> bool:
    staff = Player.objects.filter(is_staff=True).values_list("username", flat=True)
    return names.skeleton(name) in map(names.skeleton, staff)
