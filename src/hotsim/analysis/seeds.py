"""Dice for the samplers that work in numpy."""

from random import Random

import numpy as np


def generator(seed: int | str) -> np.random.Generator:
    """numpy itself takes neither a negative seed nor words."""
    return np.random.default_rng(Random(f"odds {seed}").getrandbits(64))
