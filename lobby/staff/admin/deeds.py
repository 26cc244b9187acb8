"""A deed is a button on a record's page, a form that asks why, and the service behind it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusal import Refusal
from accounts.signed_in import own_path, player_of
from lobby.staff.admin.forms import ReasonForm
from lobby.staff.services.log import ALREADY_DONE, Order, may_act_on

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from lobby.staff.admin.base import RecordAdmin

SUPERUSER = None


@dataclass(frozen=True)
class Deed:
    slug: str
    label: "StrOrPromise"
    explanation: "StrOrPromise"
    permission: str | None
    service: Callable[..., None]
    form: type[ReasonForm] = ReasonForm
    # Only decides whether the button shows: the service has the last word.
    applies_to: Callable[[Any], bool] = bool
    is_grave: bool = False

    def is_allowed(self, staff: Player, record: Any) -> bool:
        player = record if isinstance(record, Player) else getattr(record, "player", None)
        if player and not may_act_on(staff, player):
            return False
        return staff.has_perm(self.permission) if self.permission else staff.is_superuser


def deed_view(
    request: HttpRequest, object_id: str, *, model_admin: "RecordAdmin", deed: Deed
) -> HttpResponse:
    staff = player_of(request)
    record = model_admin.get_object(request, object_id)
    if record is None:
        raise Http404
    if not deed.is_allowed(staff, record):
        raise PermissionDenied
    data = request.POST if request.method == "POST" else None
    form = deed.form(data, initial=deed.form.initial_for(record))
    if form.is_valid() and _carry_out(request, deed, record, form):
        return redirect(_asked_return(request) or model_admin.url_after_deed(record))
    context = {
        **model_admin.admin_site.each_context(request),
        "title": deed.label,
        "opts": model_admin.opts,
        "record": record,
        "deed": deed,
        "form": form,
        "back": _asked_return(request) or model_admin.url_of(record),
    }
    return TemplateResponse(request, "admin/staff/deed.html", context)


def _carry_out(request: HttpRequest, deed: Deed, record: Any, form: ReasonForm) -> bool:
    details = dict(form.cleaned_data)
    order = Order(player_of(request), details.pop("reason"), details.pop("key"))
    try:
        deed.service(order, record, **details)
    except Refusal as refusal:
        if refusal.reason != ALREADY_DONE:
            form.add_error(None, refusal.text)
            return False
        messages.warning(request, refusal.text)
    else:
        done = _("Done and logged: %(deed)s (%(record)s).")
        messages.success(request, done % {"deed": deed.label, "record": record})
    return True


def _asked_return(request: HttpRequest) -> str:
    return own_path(request.GET.get("next", ""))
