"""The admin site: a front page of figures, and allauth's pages in place of Django's own."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from django.contrib import admin
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

# This module is imported while the apps load, so views and models are imported where used.


def _time_zone_of(request: HttpRequest) -> ZoneInfo:
    """Django draws admin's dates itself, so static/js/admin.js reports the browser's zone."""
    try:
        return ZoneInfo(unquote(request.COOKIES.get("time_zone", "UTC")))
    except (KeyError, OSError, ValueError):
        return ZoneInfo("UTC")


class StaffSite(admin.AdminSite):
    site_header = site_title = _("Tavla staff")
    index_title = _("How things stand")
    index_template = "admin/staff/index.html"
    enable_nav_sidebar = False  # The lists need its width.
    empty_value_display = "–"

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            # Django would look it up as an id or a filter, and PostgreSQL refuses to compare it.
            if "%00" in request.get_full_path():
                raise BadRequest("The address holds a NUL character.")
            with timezone.override(_time_zone_of(request)):
                response = view(request, *args, **kwargs)
                return response.render() if isinstance(response, TemplateResponse) else response

        return super().admin_view(guarded, cacheable)

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        from allauth.mfa.utils import is_mfa_enabled

        from accounts.signed_in import player_of
        from lobby.staff.overview import overview

        reader = player_of(request)
        context = {**overview(timezone.now(), reader), "has_second_factor": is_mfa_enabled(reader)}
        return super().index(request, {**context, **(extra_context or {})})

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        from lobby.staff.sign_in import StaffSignIn

        if request.user.is_authenticated and not self.has_permission(request):
            raise PermissionDenied
        return StaffSignIn.as_view()(request)

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        from allauth.account.views import logout

        return logout(request)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")
