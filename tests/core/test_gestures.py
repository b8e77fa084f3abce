import pytest

from qtmines.core.game import Intent
from qtmines.core.gestures import Button, Mouse

OPEN, MARK, CHORD = Intent.OPEN, Intent.MARK, Intent.CHORD
WAYS_IN = {"idle": "", "left": "ld", "right": "rd", "both": "ld rd", "spent": "ld rd ru"}
TABLE = {
    ("idle", "ld"): (None, "left"),
    ("idle", "rd"): (MARK, "right"),
    ("left", "lu"): (OPEN, "idle"),
    ("left", "rd"): (None, "both"),
    ("right", "ru"): (None, "idle"),
    ("right", "ld"): (None, "both"),
    ("both", "lu"): (CHORD, "right"),
    ("both", "ru"): (CHORD, "spent"),
    ("spent", "lu"): (None, "idle"),
    ("spent", "rd"): (None, "both"),
}
PROBES = ("lu", "rd", "ld lu")


def intents(events, shift=False):
    mouse = Mouse()
    return [mouse.feed(Button(event), shift) for event in events.split()]


def behaviour(events):
    """Tell a state from outside, by what a few more events would do."""
    return [intents(f"{events} {probe}")[-1] for probe in PROBES]


def test_the_probes_tell_every_state_apart():
    assert len({tuple(behaviour(way)) for way in WAYS_IN.values()}) == len(WAYS_IN)


@pytest.mark.parametrize("event", ["ld", "lu", "rd", "ru"])
@pytest.mark.parametrize("state", WAYS_IN)
def test_the_table_and_that_other_events_do_nothing(state, event):
    intent, following = TABLE.get((state, event), (None, state))
    events = f"{WAYS_IN[state]} {event}"
    assert intents(events)[-1] is intent
    assert behaviour(events) == behaviour(WAYS_IN[following])


@pytest.mark.parametrize("way", WAYS_IN.values(), ids=WAYS_IN)
def test_the_middle_button_chords_on_release_in_any_state(way):
    assert intents(f"{way} md mu mu")[-3:] == [None, CHORD, None]
    assert behaviour(f"{way} md mu") == behaviour(way)


@pytest.mark.parametrize("releases", ["lu ru", "ru lu"])
def test_both_buttons_released_in_either_order_make_one_chord(releases):
    assert intents(f"ld rd {releases}") == [None, None, CHORD, None]
    assert behaviour(f"ld rd {releases}") == behaviour("")


def test_two_fast_clicks_both_count():
    assert intents("ld lu ld lu rd ru rd ru") == [None, OPEN, None, OPEN, MARK, None, MARK, None]


def test_shift_turns_only_an_open_into_a_chord():
    assert intents("ld lu rd ru", shift=True) == [None, CHORD, MARK, None]


@pytest.mark.parametrize("held", [*WAYS_IN.values(), "md"])
def test_after_a_loss_of_focus_nothing_is_pressed_and_no_release_acts(held):
    mouse = Mouse()
    for event in held.split():
        mouse.feed(Button(event))
    mouse.reset()
    assert mouse.pending() is None
    assert [mouse.feed(Button(event)) for event in ("lu", "ru", "mu")] == [None] * 3


@pytest.mark.parametrize("shift", [False, True])
@pytest.mark.parametrize(
    ("held", "release"), [*((way, "lu") for way in WAYS_IN.values()), ("md", "mu")]
)
def test_the_pressed_look_is_that_of_the_coming_release(held, release, shift):
    mouse = Mouse()
    for event in held.split():
        mouse.feed(Button(event))
    assert mouse.pending(shift) is mouse.feed(Button(release), shift)
