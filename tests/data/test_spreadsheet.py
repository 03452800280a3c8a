import random

import pandas as pd

from data.export import spreadsheet


def test_the_quick_look_passes_only_cells_that_need_no_guard(monkeypatch):
    pick = random.Random(0)
    signs = [*"--11..eaA+=@;,' \t\n\r%ÿ\uff1d"]
    columns = [
        pd.Series(["1", "".join(pick.choices(signs, k=pick.randint(0, 5))), None], dtype="str")
        for _ in range(600)
    ]
    passed = list(filter(spreadsheet._is_harmless, columns))
    assert 100 < len(passed) < 500
    monkeypatch.setattr(spreadsheet, "_is_harmless", lambda text: False)
    together = pd.concat(passed)
    assert spreadsheet.guarded(together).equals(together)
