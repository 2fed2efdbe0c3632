import gc
import json
import tracemalloc

import ipywidgets
from IPython.core.formatters import DisplayFormatter

import combatkit as ck


def test_a_thousand_rolls_leave_no_widget_and_little_output():
    formatter = DisplayFormatter()

    def shown(seed):
        return json.dumps(formatter.format(ck.roll(f"2d6+{seed} >= 10", seed=seed))[0])

    shown(0)
    widgets = sum(isinstance(each, ipywidgets.Widget) for each in gc.get_objects())
    tracemalloc.start()
    saved = sum(len(shown(seed)) for seed in range(1000))
    gc.collect()
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert sum(isinstance(each, ipywidgets.Widget) for each in gc.get_objects()) == widgets
    assert saved < 2_000_000
    assert kept < 2_000_000
