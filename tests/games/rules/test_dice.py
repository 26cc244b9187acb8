from collections import Counter

import pytest

from games.rules.dice import BOT_SEED, commitment, die, is_seed

SECRET = bytes(range(32))
SEEDS = ("a" * 32, BOT_SEED)


def first_dice(secret=SECRET, seeds=SEEDS, count=12):
    return [die(secret, seeds, number) for number in range(count)]


def test_dice_agree_with_hmacs_computed_by_openssl():
    assert first_dice() == [3, 3, 5, 4, 6, 5, 6, 2, 2, 5, 1, 3]


def test_the_commitment_is_the_secrets_sha256():
    assert commitment(SECRET) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"


def test_the_secret_and_each_seed_change_the_dice():
    changed = [
        first_dice(secret=bytes(32)),
        first_dice(seeds=SEEDS[::-1]),
        first_dice(seeds=("b" * 32, BOT_SEED)),
        first_dice(seeds=("a" * 32, "b" * 32)),
    ]
    assert first_dice() not in changed


def test_the_faces_fall_evenly():
    faces = Counter(first_dice(count=12_000))
    chi_square = sum((faces[face] - 2000) ** 2 / 2000 for face in range(1, 7))
    assert chi_square < 20.5  # Fair dice exceed this once in a thousand.


@pytest.mark.parametrize("text", ["", "a" * 31, "a" * 33, "A" * 32, "g" * 32, "a" * 32 + "\n"])
def test_a_seed_is_exactly_32_lower_case_hex_digits(text):
    assert is_seed(BOT_SEED)
    assert not is_seed(text)
