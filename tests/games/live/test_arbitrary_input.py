"""Whatever a socket sends that is not a legal command crashes nothing and changes nothing."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.site import Site, attribute

# The socket client's own threads draw random numbers, which Hypothesis takes for a strategy's.
pytestmark = pytest.mark.filterwarnings("ignore:Do not use the `random` module")

PLAIN = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-3, 30),
    st.integers(-(10**40), 10**40),
    st.floats(),
    st.text(st.characters(), max_size=20),
    st.sampled_from(["", "\0", "\ud800", "24/18 13/13", "bar/off", "master", "<script>"]),
)
ANYTHING = st.recursive(
    PLAIN,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)
STEPS = st.lists(st.lists(st.integers(-2, 27) | PLAIN, min_size=1, max_size=3), max_size=10)
FIELDS = ["turn", "game", "text", "seed", "commitment", "level", "lower_stake", "muted", "phrase"]
# Forfeit takes no field that could be wrong, so from a player it is always legal.
KINDS = [
    *("roll", "play", "resign", "continue", "seed", "add_bot", "stand", "claim"),
    *("rematch", "decline_rematch", "hint", "chat", "mute", "sync"),
    *("pass", "back", "decline", "bear_off"),
]
COMMANDS = st.fixed_dictionaries(
    {"type": st.sampled_from(KINDS) | ANYTHING},
    optional={"steps": STEPS | ANYTHING, **dict.fromkeys(FIELDS, ANYTHING)},
)
# Answered by a refusal of its own, after everything sent before it.
MARKER = " " * 3000


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("arbitrary") / "data", TAVLA_MESSAGE_BURST=100_000) as site:
        yield site


class Scene:
    """Ayşe is to play 6-5 and has only 23/12. Mehmet waits and Deniz watches."""

    def __init__(self, site):
        self.site = site
        ayse, mehmet, deniz = map(site.player, ("Ayşe", "Mehmet", "Deniz"))
        self.table_id = site.match(ayse, mehmet, stake=100)
        site.arrange(self.table_id, {23: 1, 1: 14}, {19: 15}, (6, 5), game=77)
        site.call("tests.load.scenes.stop_clock", self.table_id)
        self.lines = {
            player.name[0]: player.watch(self.table_id) for player in (ayse, mehmet, deniz)
        }
        self.board = self.lines["A"].table()
        self.before = self.stored()

    def close(self):
        for line in self.lines.values():
            line.websocket.close()

    def stored(self):
        return self.site.call("tests.load.scenes.everything_about", self.table_id)

    def refusals_of(self, sender, data):
        """Fails if the socket closes, or anything but the chat has changed."""
        line, reasons = self.lines[sender], []
        line.websocket.send(data)
        line.websocket.send(MARKER)
        is_long = isinstance(data, str) and len(data.encode()) > 2048
        while reasons.count("too_large") <= is_long:
            reasons.append(line.refusal())
        assert self.stored() == self.before
        assert "Traceback" not in self.site.log
        return reasons[:-1]


@pytest.fixture(scope="module")
def scene(site):
    scene = Scene(site)
    yield scene
    scene.close()


@settings(max_examples=40)
@given(sender=st.sampled_from("AMD"), data=st.text() | st.binary() | ANYTHING.map(json.dumps))
@example(sender="A", data="[" * 2000)
@example(sender="A", data='{"type": "roll", "turn": 1e999}')
def test_noise_is_refused(scene, sender, data):
    assert scene.refusals_of(sender, data) in (["malformed"], ["too_large"])


@settings(max_examples=150)
@given(sender=st.sampled_from("AMD"), command=COMMANDS)
@example(sender="A", command={"type": "chat", "text": "a\0b"})
@example(sender="D", command={"type": "forfeit"})
@example(sender="D", command={"type": "resign", "game": 77})
def test_commands_with_arbitrary_fields_change_nothing(scene, sender, command):
    refusals = scene.refusals_of(sender, json.dumps(command))
    assert "try_again" not in refusals
    assert len(refusals) == 1 or command["type"] in ("sync", "chat", "mute")


@settings(max_examples=80)
@given(
    play=st.fixed_dictionaries({"steps": STEPS})
    | st.fixed_dictionaries({"text": st.text("0123456789/-*(), barofkırıtpl", max_size=30)})
)
@example(play={"steps": [[23, 17]]})
@example(play={"steps": [[23, 17], [17, 12], [12, 6]]})
@example(play={"steps": [[10**30, 18], [-1, -7]]})
@example(play={"text": "23/17(99999999999)"})
def test_arbitrary_plays_for_the_right_turn_are_refused(scene, play):
    turn = int(attribute(scene.board, "turn"))
    [reason] = scene.refusals_of("A", json.dumps({"type": "play", "turn": turn, **play}))
    assert reason not in ("stale", "try_again")


def test_the_scene_notices_a_legal_play(site):
    scene = Scene(site)
    play = {"type": "play", "turn": int(attribute(scene.board, "turn")), "text": "23/12"}
    with pytest.raises(AssertionError):
        scene.refusals_of("A", json.dumps(play))
    assert scene.stored() != scene.before
    scene.close()
