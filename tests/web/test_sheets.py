import pytest

import hotsim


@pytest.mark.parametrize(
    ("example", "rows"),
    [
        ("wasp-nest", ["CP 22/22 __", "Computer HP 9/9 __", "Countdown 1 __", "Hack ☐☐☐☐"]),
        ("salvage-auction", ["Hero Points 1 __", "Successes ☐☐☐"]),
        ("alley-ambush", ["Edge 1/1 __", "Stun ☐☐☐☐☐ ☐☐☐☐☐"]),
    ],
)
def test_a_sheet_printed_before_play_has_no_box_ticked_and_says_nothing_twice(example, rows):
    sheet = hotsim.export(example, "markdown")
    assert "☒" not in sheet
    assert [row for row in rows if row not in sheet] == []
    assert hotsim.export(example, "html").count(hotsim.load(example).scene.description[-30:]) == 1
