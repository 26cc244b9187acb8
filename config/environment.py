"""Read the deployment's environment variables. A wrong one is named in one line."""

import ipaddress
import os
import re

from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.validators import validate_email

YES, NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")


def choice(name: str, choices: tuple[str, ...], default: str) -> str:
    text = os.environ.get(name, "").strip().lower() or default
    if text not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {text!r}.")
    return text


def switch(name: str, default: str = "no") -> bool:
    return choice(name, YES + NO, default) in YES


def networks(name: str) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    words = re.findall(r"[^\s,;]+", os.environ.get(name, ""))
    try:
        return [ipaddress.ip_network(word, strict=False) for word in words]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} must list addresses or networks: {error}.") from None


def email(name: str) -> str:
    text = os.environ.get(name, "").strip()
    try:
        if text:
            validate_email(text)
    except ValidationError:
        raise ImproperlyConfigured(f"{name} must be one e-mail address, not {text!r}.") from None
    return text
