"""The account forms, filled in through Django's test client."""

import re
from datetime import datetime

from django.contrib import auth

from accounts.templatetags.local_time import local_time
from tests.site import PASSWORD


def sign_up(client, name, **more):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD, **more}
    return client.post("/accounts/signup/", fields, follow=True)


def sign_in(client, name, password=PASSWORD):
    return client.post("/accounts/login/", {"login": name, "password": password}, follow=True)


def link_in(message):
    return re.search(r"http://testserver(\S+)", message.body)[1]


def add_address(client, email, password=PASSWORD):
    fields = {"email": email, "password": password, "action_add": ""}
    return client.post("/accounts/email/", fields, follow=True)


def who_is(client):
    user = auth.get_user(client)
    return user if user.is_authenticated else None


def rendered_time(moment):
    return local_time(datetime.fromisoformat(moment))
