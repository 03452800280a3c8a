"""A pin is what was on screen, and Compare tells the pins apart."""

import pytest
from sklearn.metrics import accuracy_score

from core import InputError
from ui.compute.pinning import race_solvers, sweep_rates
from ui.compute.workbench import Workbench
from ui.player.pin_current import pin_current
from ui.player.show import make_show
from ui.sections.compare.differences import curve_name, differences
from ui.state.scene import Scene


def pins_of(*scenes):
    pins = []
    for scene in scenes:
        pin_current(Workbench(scene), pins)
    return pins


def test_a_fit_by_hand_is_pinned_as_it_stands():
    scene = Scene(hand="fit", start=(0.5, -1.0, 0.25))
    (pin,) = pins_of(scene)
    assert pin.is_by_hand and pin.settings.start == scene.start
    assert pin.costs["log_loss", "train"] == pytest.approx(make_show(Workbench(scene)).run.costs)


@pytest.mark.parametrize("changes", [{"race": True}, {"show": "pull"}, {"show": "surface"}])
def test_two_runs_on_screen_are_both_pinned(changes):
    pins = pins_of(Scene(steps=20, **changes))
    assert [pin.settings.loss for pin in pins] == ["log_loss", "mse"]


@pytest.mark.parametrize("threshold", [0.07, 0.5, 0.9])
def test_accuracy_follows_a_threshold_chosen_after_pinning(threshold):
    bench = Workbench(Scene(sample="blobs", noise=0.9, steps=20))
    (pin,), (X, y, _) = pins_of(bench.scene), bench.dataset().test
    expected = accuracy_score(y, bench.played().model.predict_proba(X) >= threshold)
    assert 1 - pin.curve("error", "test", threshold)[-1] == pytest.approx(expected)


def test_a_sweep_that_does_not_fit_pins_nothing():
    pins = pins_of(*(Scene(steps=steps) for steps in range(1, 10)))
    with pytest.raises(InputError, match="remove 2 runs"):
        sweep_rates(Workbench(Scene(steps=20)), pins)
    assert len(pins) == 9


def test_every_curve_has_its_own_name():
    pins = pins_of(Scene(steps=20, split_seed=1), Scene(steps=20, features=("bill_depth_mm",)))
    for action in (sweep_rates, race_solvers):
        action(Workbench(Scene(steps=20)), pins)
    names = {curve_name(pin.letter, differences(pins))[3:] for pin in pins}
    assert len(names) == len(pins) == 10


def test_the_feature_that_differs_is_named_however_many_there_are():
    scene = Scene(sample="breast_cancer", steps=2)
    every = Workbench(scene).question().features
    pins = pins_of(scene, scene.but(features=every[:-1]), scene.but(features=every[:2]))
    assert differences(pins[:2])["Features"].tolist() == ["all 30", f"all but {every[-1]}"]
    assert differences(pins)["Features"]["C"] == ", ".join(every[:2])
