"""A language in which every sentence and term is its English, with each letter moved 13 places."""

import codecs
import re
from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import patch

from combatkit import messages
from combatkit.engine.book import lookup


def _translated(key, default=None):
    pieces = re.split(r"(\{[^}]*\})", key[1])
    return ("".join(piece if piece.startswith("{") else codecs.encode(piece, "rot13") for piece in pieces),)


@contextmanager
def rot13():
    catalogue = SimpleNamespace(entries=SimpleNamespace(get=_translated), plural_form=lambda n: 0)
    lookup._index.cache_clear()
    # Under a code of its own, so that nothing made up is remembered for a real language.
    with patch.object(messages, "_catalogue", lambda code: catalogue), messages.using("uk"):
        yield
    lookup._index.cache_clear()
