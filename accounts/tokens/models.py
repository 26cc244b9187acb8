from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

SESSION_PREFIX = "token:"


class Token(models.Model):
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens", verbose_name=_("player")
    )
    name = models.CharField(_("name"), max_length=40)
    # SHA-256. A token is random, so it needs no salt or slow hash.
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("created at"), default=timezone.now)
    last_used_at = models.DateTimeField(_("last used"), null=True, blank=True)

    class Meta:
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return self.name

    @property
    def session_key(self) -> str:
        """What its sockets go by, so that they close as an ended session's do."""
        return f"{SESSION_PREFIX}{self.pk}"
