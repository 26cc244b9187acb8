"""Admin's labels in Turkish. Django makes up an English one for any column that has none."""

import re

import pytest
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.admin.utils import label_for_field
from django.utils import translation

SAME_IN_BOTH = {"ID", "id", "bot"}


def labels_in(language):
    with translation.override(language):
        for model, page in admin.site._registry.items():
            yield str(model._meta.app_config.verbose_name)
            yield str(model._meta.verbose_name_plural)
            for name in (*page.fields, *page.list_display):
                yield str(label_for_field(name, model, page))


def test_every_label_is_translated():
    pairs = zip(list(labels_in("en")), list(labels_in("tr")), strict=True)
    assert {english for english, turkish in pairs if english == turkish} <= SAME_IN_BOTH


def test_no_label_leaves_its_capital_i_to_django():
    assert [label for label in labels_in("tr") if re.match("i(?!d$)", label)] == []


@pytest.mark.parametrize("path", ["/admin/staff/", "/accounts/2fa/", "/accounts/reauthenticate/"])
def test_library_pages_read_well(owner, path):
    EmailAddress.objects.create(user=owner.player, email="z@example.com", verified=True)
    owner.client.cookies["django_language"] = "tr"
    page = owner.read(path)
    for link in re.findall(r'href="(/accounts/reauthenticate/[^"]+)"', page):
        page += owner.read(link)
    assert not re.findall("Yönetim yönetimi|Recipient|İstek Kodu|[Kk]imlik [Dd]oğrulama", page)
