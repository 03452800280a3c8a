"""The player's whole show, and the pins and fits, worked out with no page and no session."""

import pytest

from ui.compute.fits import current_fit
from ui.compute.pinning import RACERS, race_solvers
from ui.compute.workbench import Workbench
from ui.figures.views import VIEWS
from ui.player.show import available_views, make_show
from ui.state.fields import MOST_EDITS, PRESENTABLE, UPLOAD
from ui.state.scene import Scene
from ui.state.upload import Upload


def show_of(scene):
    return make_show(Workbench(scene), PRESENTABLE)


@pytest.mark.parametrize("name", VIEWS)
def test_every_view_is_offered_for_some_sample_and_draws_its_own_panels(name):
    benches = [
        Workbench(Scene(sample=sample, steps=5)) for sample in ("study", "blobs", "breast_cancer")
    ]
    bench = next(b for b in benches if VIEWS[name] in available_views(b.dataset(), b.scene))
    plain, chosen = (
        [panel.title for panel in make_show(bench.with_scene(bench.scene.but(show=view))).panels]
        for view in ("boundary", name)
    )
    assert len(chosen) >= 3 and (repr(chosen) == repr(plain)) == (name == "boundary")


def test_the_button_ends_what_the_verdict_names():
    scene = Scene(learning_rate=100.0)
    show = show_of(scene)
    assert "too large" in show.verdict and show.button.changes == {"learning_rate": None}
    assert "too large" not in show_of(scene.but(**show.button.changes)).verdict


def test_a_click_on_the_surface_becomes_the_start():
    reaction = show_of(Scene(sample="study", show="surface")).on_event({"points": [[6, -5]]})
    assert (reaction.changes["start"], reaction.changes["pair"]) == ((6, -5), (0, 1))


def test_a_click_on_the_plane_adds_a_point_until_there_are_too_many():
    scene, click = Scene(sample="blobs", hand="positive"), {"points": [[4, -4]]}
    assert show_of(scene).on_event(click).changes == {"added": ((4, -4, 1),)}
    changes, notice = show_of(scene.but(added=((0, 0, 1),) * MOST_EDITS)).on_event(click)
    assert not changes and f"Up to {MOST_EDITS} points" in notice


def test_an_upload_is_fitted_and_pinned():
    rows = "".join(f"{n}.5,{int(n % 7 + n / 5 > 7)}\n" for n in range(40))
    bench, pins = Workbench(Scene(sample=UPLOAD), Upload("t.csv", f"x,y\n{rows}".encode(), "t")), []
    assert current_fit(bench).run.outcome == "converged"
    race_solvers(bench, pins)
    assert [pin.settings.solver for pin in pins] == [solver.name for solver in RACERS]
