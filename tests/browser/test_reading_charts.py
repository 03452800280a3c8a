"""What a visitor reads off the player: hover labels and the equation."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.ui.figures.reading import by_hand
from tests.ui.figures.staging import Stage, dataset_of
from tests.ui.figures.textbook import table

FIRST_POINT = "figure => ['x', 'y'].map((axis) => figure._fullData[0][axis][0])"


def upload(visit, link, frame):
    screen = visit(f"?split=none&{link}")
    with screen.redrawing():
        screen.upload(frame.to_csv(index=False))
    return screen


def first_point(screen, name):
    return screen.panel(name).locator(".lp-figure").evaluate(FIRST_POINT)


def test_hover_gives_the_files_own_values_as_plain_text(visit):
    frame = table(0, 30, gaps=False)[["age", "Property_Area", "outcome"]]
    frame.loc[0] = np.nan, "Urban", "no"
    frame = frame.rename(columns={"Property_Area": "<b>%{y}"})
    screen = upload(visit, "", frame)
    assert screen.hover("boundary", *first_point(screen, "boundary")) == [
        f"age: missing, filled with {frame.age.mean():.6g}",
        "<b>%{y}: Urban",
        "class: no",
        "training row: from line 2",
    ]


def test_the_equation_on_screen_and_a_far_rows_hover_give_the_models_scores(visit):
    frame = table(1)
    frame.loc[0, ["age", "outcome"]] = -300, "no"
    dataset = dataset_of(frame, frame.columns[:-1], split="none")
    model = Stage(dataset, solver="newton", degree=2, l2=0.01).model
    scores = model.scores(dataset.train.X)
    screen = upload(visit, "solver=newton&degree=2&l2=0.01&show=weights&threshold=0.7", frame)
    z, said_yes = by_hand(screen.page.locator(".lp-equation").text_content(), frame)
    assert z == pytest.approx(scores, abs=0.01)
    assert (said_yes == model.predict(dataset.train.X, 0.7)).all()
    expect(screen.panel("weights")).to_be_in_viewport(ratio=1)

    screen.page.wait_for_function("document.querySelector('.lp-figure')._fullData[0].text.length")
    x, y = first_point(screen, "scores")
    assert scores[0] < x - 1  # it is drawn at the edge
    assert screen.hover("scores", x + 0.05, y)[0] == f"score: −{-scores[0]:.3f}"
