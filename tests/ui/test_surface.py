"""The cost surface holds both paths, and stays still between clicks."""

import numpy as np
import pytest

from ui.compute.workbench import Workbench
from ui.player.show import make_show
from ui.state.scene import Scene


@pytest.mark.parametrize(
    "changes",
    [{}, {"sample": "breast_cancer"}, {"sample": "study", "start": "wrong", "standardize": False}],
)
def test_the_axes_hold_both_paths_and_no_click_moves_them(changes):
    scene, seen = Scene(show="surface", steps=200, **changes), []
    for corner in [(1, 1), (0, 1), (1, 0), (0, 0), (0, 0)]:
        show = make_show(Workbench(scene))
        for panel in show.panels[:2]:
            seen.append(ranges := [panel.figure["layout"][f"{a}axis"]["range"] for a in "xy"])
            for name, (low, high) in zip("xy", ranges, strict=True):
                assert low < np.min(panel.layers[0][name]) <= np.max(panel.layers[0][name]) < high
            assert "beyond the chart" not in panel.caption or not scene.standardize
        click = [ends[side] for ends, side in zip(ranges, corner, strict=True)]
        scene = scene.but(**show.on_event({"points": [click]}).changes)
    assert all(ranges == seen[0] for ranges in seen)
