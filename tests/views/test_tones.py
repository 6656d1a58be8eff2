"""What the buzzer plays."""

import pytest

from firmware_host import views
from firmware_host.table.commands.device import Sleep
from firmware_host.table.cues import CueKind
from firmware_host.views.tones import RATTLE, TUNES
from tests.views.situations import KIOSK, Cast, switch_on
from tests.views.tours import tour


def pitches(tones):
    return [hertz for hertz, _ in tones if hertz]


def seconds(tones):
    return sum(length for _, length in tones)


def test_everything_that_happens_has_a_short_tune_of_its_own_where_a_piezo_is_loud():
    assert len({TUNES[cue_kind] for cue_kind in CueKind}) == len(CueKind)
    for tones in (*TUNES.values(), RATTLE):
        assert all(2000 <= hertz <= 4000 for hertz in pitches(tones))
        assert seconds(tones) < 1.2


def test_a_refusal_is_the_lowest_tone():
    tune = views.tune(Cast().cocawount().press("stop").table)
    assert pitches(tune.tones) == [
        min(min(pitches(TUNES[cue_kind]) or [9999]) for cue_kind in CueKind)
    ]


def test_good_news_rises_and_bad_news_falls():
    freed = pitches(views.tune(Cast().cocawount("roll 5").press("forward").table).tones)
    bust = pitches(views.tune(Cast().cocawount(real_die=True).press("forward roll").table).tones)
    assert freed == sorted(set(freed)) != freed[::-1]
    assert bust == sorted(set(bust), reverse=True) != bust[::-1]


def test_a_bust_is_not_heard_until_the_die_has_landed():
    bust, other = (views.tune(Cast().cocawount().roll(face).table).tones for face in (1, 4))
    assert bust[: len(RATTLE)] == other[: len(RATTLE)]
    assert seconds(bust[: len(RATTLE)]) == pytest.approx(views.TUMBLE_SECONDS)
    assert bust != other


def test_the_volume_follows_the_setting_down_to_silence():
    harness = Cast().cocawount().roll(4)
    tunes = [views.tune(switch_on(harness, volume=volume).table) for volume in range(4)]
    assert [tune.volume for tune in tunes] == pytest.approx([0, 1 / 16, 1 / 4, 1])
    assert tunes[0].tones == ()


def test_the_demo_and_a_sleeping_table_are_silent():
    demo = Cast().sit(kiosk=KIOSK)
    assert not any(views.tune(demo.wait(1).table).tones for _ in range(120))
    assert demo.table.running.record.length > 5
    assert not views.tune(Cast().cocawount().roll(4).send(Sleep()).table).tones


def test_the_low_tone_is_never_the_only_sign_of_a_refusal():
    refused = [(table, now) for table, now in tour(Cast()) if table.cue.kind is CueKind.REFUSED]
    assert len(refused) > 5
    for table, now in refused:
        shown, later = (views.screen(table, now + wait).image for wait in (0, 6))
        assert shown != later, views.caption(table)
