"""The state of the whole site, which tables obey: whether it was up, and whether it is open."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Heartbeat(models.Model):
    """When a part of the site was last heard from, and when it last came back after a gap."""

    name = models.CharField(primary_key=True, max_length=32)
    at = models.DateTimeField()
    resumed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class Outage(models.Model):
    """A gap in a heartbeat. Daily clocks gain its length."""

    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.began_at} to {self.ended_at}"


class SiteStatus(models.Model):
    """What staff tell everyone. There is at most one row."""

    notice = models.CharField(_("notice in English"), max_length=300, blank=True)
    notice_tr = models.CharField(_("notice in Turkish"), max_length=300, blank=True)
    tables_stopped = models.BooleanField(_("stop new tables"), default=False)

    class Meta:
        verbose_name = _("site status")
        verbose_name_plural = _("site status")

    def __str__(self) -> str:
        return str(_("Site status"))

    @classmethod
    def current(cls) -> "SiteStatus":
        return cls.objects.filter(pk=1).first() or cls(pk=1)

    def notice_in(self, language: str) -> str:
        turkish_first = language == "tr"
        return (self.notice_tr or self.notice) if turkish_first else (self.notice or self.notice_tr)
