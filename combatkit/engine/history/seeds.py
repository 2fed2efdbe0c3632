"""The seed of a fight, a drill or a simulation."""

import secrets
from numbers import Integral

from combatkit.errors import InputError
from combatkit.messages import tr


def settled_seed(seed: object) -> int:
    """The user's seed, or with None a fresh one that is short enough to type again."""
    if seed is None:
        return secrets.randbelow(1_000_000)
    if not isinstance(seed, Integral) or abs(int(seed)) >= 10**100:
        raise InputError(tr("A seed is a whole number of at most 100 digits, such as 7."))
    return int(seed)
