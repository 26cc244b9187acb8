import pytest

from tests.lobby.staff.conftest import hire, moderator, owner, support  # noqa: F401

NAMES = ["Ayşe", "Mehmet", "Deniz", "Kemal", "Elif", "Can", "Leyla", "Emre"]


@pytest.fixture
def cast(make_player):
    """Eight players in the order of their ratings, which is that of their seeds."""
    return [make_player(name, rating=1900 - 50 * n) for n, name in enumerate(NAMES)]
