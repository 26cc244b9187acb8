from ipaddress import ip_network

import pytest

from config.server.proxy import as_forwarded
from tests.site import Site


def seen(peer, *forwarded_for, proto="https"):
    headers = [(b"x-forwarded-for", value.encode()) for value in forwarded_for]
    headers.append((b"x-forwarded-proto", proto.encode()))
    scope = as_forwarded(
        {"type": "http", "scheme": "http", "client": [peer, 1], "headers": headers}
    )
    return scope["client"][0], scope["scheme"]


def test_with_no_proxy_set_nobody_is_believed():
    assert seen("127.0.0.1", "192.0.2.7") == ("127.0.0.1", "http")


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "expected"),
    [
        ("10.0.0.1", ["192.0.2.7"], ("192.0.2.7", "https")),
        ("::ffff:10.0.0.1", ["2001:DB8::7"], ("2001:db8::7", "https")),
        ("10.0.0.1", ["192.0.2.7, 10.0.0.2"], ("192.0.2.7", "https")),
        ("10.0.0.1", ["192.0.2.99, 10.0.0.3", "192.0.2.7"], ("192.0.2.7", "https")),
        ("10.0.0.1", ["192.0.2.99, unknown"], ("10.0.0.1", "https")),
        ("10.0.0.1", [], ("10.0.0.1", "https")),
        ("192.0.2.7", ["192.0.2.99"], ("192.0.2.7", "http")),
    ],
)
def test_the_client_is_the_last_address_that_is_no_proxy(settings, peer, forwarded_for, expected):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    assert seen(peer, *forwarded_for) == expected


@pytest.mark.parametrize(
    ("environment", "complaint"),
    [
        ({"TAVLA_HTTPS": " True "}, "TAVLA_HTTPS needs TAVLA_TRUSTED_PROXIES"),
        ({"TAVLA_HTTPS": "belki"}, "TAVLA_HTTPS must be one of"),
        ({"TAVLA_TRUSTED_PROXIES": "nginx"}, "TAVLA_TRUSTED_PROXIES must list addresses"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line(tmp_path, environment, complaint):
    result = Site(tmp_path, **environment).command("check")
    assert result.returncode == 1
    assert result.stderr.startswith(f"tavla: {complaint}")
    assert result.stderr.count("\n") == 1
