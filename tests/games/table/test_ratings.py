from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse

from accounts.models import PROVISIONAL_UNDER_EXPERIENCE, Player
from games.models import Table
from games.table import commands
from games.table.ratings import rating_changes
from tests.scenes import beat
from tests.tables import do, start


def standing(player):
    player.refresh_from_db()
    return round(player.rating, 2), player.experience


@pytest.mark.parametrize(
    ("winner", "loser", "length", "expected"),
    [
        # 4 × √5 × ½ = 4.472, and five times that for a newcomer.
        ((1500, 0), (1500, 400), 5, (22.361, -4.472)),
        # The underdog's chance is 1 / (10 ** (200 × √7 / 2000) + 1) = 0.35224.
        ((1700, 900), (1500, 250), 7, (3.728, -9.319)),
        ((1500, 900), (1700, 900), 7, (6.855, -6.855)),
    ],
)
def test_ratings_follow_the_fibs_formula(winner, loser, length, expected):
    players = [Player(rating=rating, experience=played) for rating, played in (winner, loser)]
    assert rating_changes(*players, length) == pytest.approx(expected, abs=0.001)


def test_a_public_match_between_people_is_rated(ayse, mehmet):
    beat(ayse, mehmet)
    assert (standing(ayse), standing(mehmet)) == ((1522.36, 5), (1477.64, 5))


def test_the_lobby_marks_a_provisional_rating_as_new(client, ayse):
    start(ayse, bot="casual")
    assert "(new)" in client.get(reverse("lobby")).text
    Player.objects.update(experience=PROVISIONAL_UNDER_EXPERIENCE)
    assert "(new)" not in client.get(reverse("lobby")).text


def test_private_bot_and_void_matches_are_not(ayse, mehmet):
    beat(ayse, mehmet, private=True)
    do(start(ayse, bot="casual"), commands.Forfeit(ayse.pk))
    do(start(ayse, mehmet), commands.Void("A fault"))
    assert standing(ayse) == standing(mehmet) == (1500, 0)


def test_a_pair_is_rated_three_times_in_a_utc_day(ayse, mehmet, deniz):
    late = datetime(2030, 5, 1, 23, 59, tzinfo=UTC)
    pairs = [(ayse, mehmet), (mehmet, ayse), (ayse, mehmet), (mehmet, ayse), (ayse, deniz)]
    played = [beat(*pair, now=late) for pair in pairs]
    played += [beat(ayse, mehmet, now=late + timedelta(minutes=2)) for _ in range(4)]
    rated = [Table.objects.get(pk=table.id).is_rated for table in played]
    assert rated == [True, True, True, False, True, True, True, True, False]
