from hypothesis import given
from hypothesis import strategies as st

from firmware_host.devices.panel.dirty_regions import changes, pack
from tests.support.wires import scribble


@given(st.integers(), st.integers(1, 8), st.sampled_from([7, 10, 46]), st.booleans())
def test_windows_cover_every_change_for_no_more_than_the_whole_frame(seed, marks, overhead, tall):
    before = after = scribble(seed)
    for mark in range(marks):
        after = scribble(seed + mark, over=after)
    old, new = pack(before, False), pack(after, False)
    windows = changes(old, new, overhead, tall)
    ram = [bytearray(page) for page in old]
    for left, top, right, bottom in windows:
        assert tall or bottom == top + 1
        for page in range(top, bottom):
            ram[page][left:right] = new[page][left:right]
    assert ram == list(new)
    assert sum(window.size + overhead for window in windows) <= 1024 + overhead * (1 if tall else 8)
