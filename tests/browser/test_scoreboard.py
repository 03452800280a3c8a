"""The scoreboard's folds, and the shading of a confusion matrix."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.metrics import confusion_matrix

from ui.compute.workbench import Workbench
from ui.state.scene import Scene

CELLS = "cells => cells.map(td => [+td.textContent, +td.style.getPropertyValue('--share')])"


def test_a_click_opens_a_matrix_that_follows_the_steps_and_stays_open(visit):
    screen = visit("?sample=digits&classes=all&race=on&steps=4")
    bench = Workbench(Scene(sample="digits", classes="all", race=True, steps=4))
    (X, y, _), run = bench.dataset().test, bench.rivals()[1]
    matrix = screen.page.get_by_role("table", name="Confusion matrix MSE")
    screen.page.get_by_text("Confusion matrix of MSE").click()
    expect(matrix).to_be_in_viewport(ratio=1)
    for step in (4, 1):
        screen.player.get_by_role("slider").fill(str(step))
        expect(screen.player).to_have_attribute("data-step", str(step))
        cells = matrix.locator("tbody td:not(:last-child)").evaluate_all(CELLS)
        counts, shades = np.array(cells).T.reshape(2, 10, 10)
        assert (counts == confusion_matrix(y, run.model_at(step).predict(X))).all()
        assert shades == pytest.approx(counts / counts.sum(axis=1, keepdims=True))
    with screen.redrawing():
        screen.type("Steps", "3")
    expect(matrix).to_be_visible()
