import pytest

from combatkit.analysis.studies import shelf


@pytest.fixture(autouse=True)
def cold_cache():
    shelf.cache_clear()
