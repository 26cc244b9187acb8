from typing import Any

from allauth.account.views import LoginView
from django.urls import reverse


class StaffSignIn(LoginView):
    """The players' sign-in, with its limits and second factor, under Django admin's field names."""

    template_name = "staff/sign_in.html"

    def get_form_kwargs(self) -> dict[str, Any]:
        arguments = super().get_form_kwargs()
        if "data" in arguments:
            arguments["data"] = data = arguments["data"].copy()
            data.setdefault("login", data.get("username", ""))
        return arguments

    def get_next_url(self) -> str:
        return super().get_next_url() or reverse("admin:index")

    def get_authenticated_redirect_url(self) -> str:
        return self.get_next_url()
