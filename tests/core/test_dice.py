from collections import Counter
from itertools import product
from math import comb, prod

import pytest

import hotsim
from hotsim.core.dice import bands, up_to
from hotsim.core.errors import DiceError
from hotsim.core.notation import notation
from hotsim.core.pool import Pool


@pytest.mark.parametrize(
    ("text", "lowest", "highest"),
    [
        ("1d20−2", -1, 18),
        ("1d20–2", -1, 18),
        ("D20 - 2", -1, 18),
        ("d20—3", -2, 17),
        ("2 d6 + 1d4 - d8", -5, 15),
        ("d%", 1, 100),
        ("4d6kh3", 3, 18),
        ("-d4+10", 6, 9),
        ("7", 7, 7),
    ],
)
def test_range(text, lowest, highest):
    rolled = hotsim.roll(text, seed=1)
    assert (rolled.min, rolled.max) == (lowest, highest)
    assert lowest <= rolled.total <= highest


def test_a_label_is_kept_and_is_not_taken_for_a_keep():
    rolled = hotsim.roll("2d6 khaki drone", seed=3)
    assert (rolled.label, rolled.min, rolled.max) == ("khaki drone", 2, 12)
    assert rolled.total == sum(rolled.faces)


@pytest.mark.parametrize(
    "text",
    ["", "2d", "d0", "0d6", "999999d6", "d999999", "2d6*2", "2d6 x2", "2d6 3", "2d6 fire + 3",
     "2d6+", "2d6kh3", "2d6 d8", "9" * 600],
)  # fmt: skip
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(DiceError):
        hotsim.roll(text)


def test_a_seed_fixes_the_roll():
    assert hotsim.roll("20d20", 5) == hotsim.roll("20d20", 5) != hotsim.roll("20d20", 6)


@pytest.mark.parametrize("text", ["3d4+2", "4d6kh3", "3d6kl2-d4", "2d20kh1+d6", "-2d4kh1"])
def test_the_distribution_is_that_of_every_way_the_faces_can_fall(text):
    dice = notation(text)
    faces = product(*(map(str, range(1, sides + 1)) for sides in dice.sides(0)))
    counts = Counter(dice.result(each).total for each in faces)
    expected = {total: count / prod(dice.sides(0)) for total, count in counts.items()}
    assert dice.distribution() == pytest.approx(expected)


def test_a_pool_is_binomial():
    chances = [chance for _, _, chance in Pool().chances(9)]
    assert chances == pytest.approx([comb(9, k) * 2 ** (9 - k) / 3**9 for k in range(10)])


@pytest.mark.parametrize("hit", [4, 5])
def test_an_exploding_pool_is_exact(hit):
    def at_least(hits, dice):
        if hits <= 0 or not dice:
            return float(hits <= 0)
        faces = (at_least(hits - (face >= hit), dice - (face < 6)) for face in range(1, 7))
        return sum(faces) / 6

    roll = bands(Pool(hit, exploding=True), (("dice", 3),), up_to, 5)
    assert roll.chances[roll.values.index(5)] == pytest.approx(at_least(5, 3), abs=1e-14)


def test_a_pool_is_typed_as_faces_or_as_counts():
    pool = Pool(glitches=True)
    assert pool.result(["5", "6", "1", "1"], 4)[::3] == (2, "glitch")
    assert pool.result(["0", "hits", "2", "ones"], 4)[::3] == (0, "critical glitch")
    assert Pool(exploding=True).result(["6", "2", "5"], 2).total == 2
    for typed in (["5", "6"], ["7", "1", "1", "1"], ["3", "hits", "2", "ones"]):
        with pytest.raises(DiceError):
            pool.result(typed, 4)
