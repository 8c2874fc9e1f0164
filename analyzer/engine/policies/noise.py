"""Random mistakes, which make weaker levels of `learned` and explore in training.

Adding Gumbel noise to each score and taking the best is the same as drawing from the softmax of the scores
(the Gumbel-max trick). The noise comes from a table of whole numbers, so every machine chooses alike.
"""

from typing import NamedTuple

import numpy as np

from analyzer.engine.jit import inlined
from analyzer.engine.policies.network import OUTPUT_ONE
from analyzer.engine.rng import RngKey, draw

TEMPERATURE_ONE = 256  # the integer that stands for a temperature of 1.0
QUANTILES = 256
_GUMBEL = -np.log(-np.log((np.arange(QUANTILES) + 0.5) / QUANTILES))
_STEPS = np.rint(_GUMBEL * (OUTPUT_ONE // TEMPERATURE_ONE)).astype(np.int16)


class Noise(NamedTuple):
    temperature: int
    rng_key: RngKey


@inlined
def noise_for(noise: Noise, choice: int) -> int:
    """Return what to add to the score of the choice with this number, in units of `OUTPUT_ONE`."""
    if noise.temperature == 0:
        return 0
    return noise.temperature * int(_STEPS[draw(noise.rng_key, choice) & (QUANTILES - 1)])
