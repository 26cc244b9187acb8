from typing import Any

from allauth.account import views
from allauth.account.decorators import reauthentication_required
from allauth.account.models import EmailAddress
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import method_decorator

from accounts import addresses


def _changes_an_address(request: HttpRequest) -> bool:
    return "action_remove" in request.POST or "action_primary" in request.POST


class EmailView(views.EmailView):
    @method_decorator(reauthentication_required(enabled=_changes_an_address))
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "action_send" in request.POST:
            for address in EmailAddress.objects.filter(user=request.user):
                if address.email == request.POST.get("email", "").lower():
                    addresses.warn_if_link_withheld(request, address.email)
        return super().post(request, *args, **kwargs)
