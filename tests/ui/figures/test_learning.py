"""The player's numbers, against gradient descent written out from the textbook."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.optimize import minimize
from scipy.special import expit, logit
from sklearn.metrics import confusion_matrix

from core.inspection import feature_influence

from . import reading as read
from .reading import near
from .staging import Stage, dataset_of
from .textbook import AREAS, MANY, Book, cost_of, scores_at, table

RATE, STEPS, FRAMES, CUT = 0.8, 12, (1, 5, 12), 0.35
LOSSES = ("log_loss", "mse")


def race(features, rate=RATE, measure=None, **preparation):
    """Both gradients on the app's stage, the textbook, and the textbook's two paths."""
    frame = table(1)
    dataset = dataset_of(frame, features)
    plain = {"learning_rate": rate, "steps": STEPS, "tolerance": 0.0}
    stage = Stage(dataset, True, CUT, measure, **plain, **preparation)
    book = Book(frame, dataset, **preparation)
    return stage, book, [book.descend(loss, rate, STEPS) for loss in LOSSES]


def optimum(book):
    start = np.zeros(book.design(book.train).shape[1])
    return minimize(lambda weights: book.cost("log_loss", weights), start, tol=1e-9)


def cells(name, places):
    """What the places on an axis stand for."""
    if name != "Property_Area":
        return places
    return np.array(AREAS)[np.clip(np.round(places), 0, 2).astype(int)]


@pytest.mark.parametrize(
    ("features", "pair", "degree"),
    [
        (["age", "income"], (0, 1), 1),
        (["year", "age"], (0, 1), 3),
        (["age", "Property_Area"], (0, 1), 2),
        (MANY, (2, 1), 1),
        (["age", "income", "year"], (2, 0), 2),
    ],
)
def test_the_boundary_and_the_slice(features, pair, degree):
    stage, book, paths = race(features, degree=degree)
    panels = stage.slices(pair) if len(features) > 2 else stage.boundaries()
    across, up = (features[index] for index in pair)
    for panel, path in zip(panels, paths, strict=True):
        for frame in FRAMES:
            x, y, scores, level = read.shading(panel, frame)
            grid = book.design({across: cells(across, x), up: cells(up, y)})
            assert scores == near(grid @ path[frame])
            assert level == near(logit(CUT))
    drawn = list(read.hovers(panels[0]))
    rows = book.frame.fillna(book.fills).iloc[[read.line_of(hover) - 2 for *_, hover in drawn]]
    assert len(set(rows.index)) == len(book.frame)
    for name, places in zip((across, up), list(zip(*drawn, strict=True))[:2], strict=True):
        assert list(cells(name, places)) == pytest.approx(list(rows[name]))


@pytest.mark.parametrize(("feature", "degree"), [("age", 1), ("year", 3), ("Property_Area", 1)])
def test_the_s_curve_and_its_log_odds(feature, degree):
    stage, book, (path, _) = race([feature], degree=degree)
    curve, straight = stage.boundaries()[0], stage.log_odds()
    for frame in FRAMES:
        for panel, scale in ((curve, expit), (straight, np.asarray)):
            (line,) = read.layers(panel, "line")
            z = book.design({feature: cells(feature, line["x"])}) @ path[frame]
            assert read.values(line["y"], frame) == near(scale(z), 2e-4)
    assert read.trace(curve, "threshold")["y"] == near([CUT] * 2)
    assert read.trace(straight, "threshold")["y"] == near([logit(CUT)] * 2)
    assert all((y > 0.5) == (hover["class"] == "yes") for _, y, hover in read.hovers(curve))


def test_the_least_squares_line():
    frame = table(2, gaps=False)
    dataset = dataset_of(frame, ["age"])
    book = Book(frame, dataset)
    fitted = np.polyfit(book.train.age, book.y, 1)
    dashed = read.trace(Stage(dataset).beside_a_straight_line(), "straight line")
    (solid,) = read.layers(Stage(dataset, solver="normal_equation").boundaries()[0], "line")
    assert dashed["y"] == near(np.polyval(fitted, dashed["x"]))
    assert read.values(solid["y"]) == near(np.polyval(fitted, solid["x"]))


@pytest.mark.parametrize("solver", ["normal_equation", "newton"])
@pytest.mark.parametrize("cut", [0.2, 0.5, 0.8])
def test_the_line_crosses_the_threshold_at_the_boundary_and_the_metrics_agree(solver, cut):
    frame = table(3, gaps=False)
    dataset = dataset_of(frame, ["age"])
    stage, book = Stage(dataset, cut=cut, solver=solver), Book(frame, dataset)
    for panel in (stage.boundaries()[0], stage.log_odds()):
        (line,), height = read.layers(panel, "line"), read.trace(panel, "threshold")["y"][0]
        crossing = np.interp(height, read.values(line["y"]), line["x"])
        x, _, scores, level = read.shading(panel)
        assert crossing == near(np.interp(level, scores[: len(x) // 2], x[: len(x) // 2]), 0.02)
        assert read.limits(panel, "y")[0] < height < read.limits(panel, "y")[1]
        shown = next(iter(read.table(stage.scoreboard(), "metrics")[1].values()))
        assert shown == near(scores_at(book.labels(book.test), book.test.age >= crossing))


def test_each_row_sits_at_its_score_and_its_class_with_its_error_drawn_to_the_curve():
    stage, book, paths = race(MANY)
    for panel, path in zip(stage.boundaries(), paths, strict=True):
        rows = book.frame.iloc[[read.line_of(hover) - 2 for *_, hover in read.hovers(panel)]]
        for frame in FRAMES:
            drawn = [read.values(dots["x"], frame) for dots in read.layers(panel, "dots")]
            assert np.concatenate(drawn) == near(book.design(rows) @ path[frame])
            heights = [dots["y"] for dots in read.layers(panel, "dots")]
            assert np.concatenate(heights) == near(book.labels(rows), 0.05)
            for errors, z, y in zip(read.layers(panel, "stems"), drawn, heights, strict=True):
                has_line = y == errors["base"]
                assert has_line.sum() >= len(y) / 2
                assert read.values(errors["x"], frame) == near(z[has_line])
                assert read.values(errors["y"], frame) == near(expit(z[has_line]), 2e-4)
        (s_curve,) = read.layers(panel, "line")
        assert s_curve["y"] == near(expit(s_curve["x"]))
        x, _, scores, level = read.shading(panel)
        assert scores == near(x) and level == near(logit(CUT))


@pytest.mark.parametrize("measure", [*LOSSES, "error"])
def test_the_cost_curves_and_headings_of_a_race(measure):
    stage, book, paths = race(MANY, measure=measure, l2=0.05, balanced=True)
    panel, expected = stage.cost(), []
    for name, path, side in zip(("Log-loss", "MSE"), paths, stage.boundaries(), strict=True):
        for part, rows in (("train", book.train), ("test", book.test)):
            expected.append(cost_of(measure, book.labels(rows), path @ book.design(rows).T, CUT))
            assert read.trace(panel, f"{name}, {part}")["y"] == near(expected[-1])
        for frame in FRAMES:
            assert float(read.text(side.title, frame).split()[-1]) == near(expected[-2][frame])
    assert [trail["y"] for trail in read.layers(panel, "trail")] == near(expected)
    at_best = cost_of(measure, book.y, book.design(book.train) @ optimum(book).x, CUT)
    assert read.trace(panel, "Log-loss optimum")["y"] == near([at_best] * 2)


@pytest.mark.parametrize("l2", [0.0, 0.2])
def test_a_penalty_has_a_curve_of_its_own(l2):
    stage, book, (path, _) = race(MANY, l2=l2)
    panel = Stage(stage.dataset, **vars(stage.settings)).cost()
    plain = cost_of("log_loss", book.y, path @ book.design(book.train).T)
    assert read.trace(panel, "train")["y"] == near(plain)
    assert read.trace(panel, "train with L2" if l2 else "train")["y"] == near(
        book.cost("log_loss", path)
    )
    assert read.trace(panel, "lowest possible")["y"] == near([optimum(book).fun] * 2)
    assert list(read.trace(panel, "test")["customdata"]) == list(range(STEPS + 1))


@pytest.mark.parametrize("extras", [{}, {"l2": 0.1, "balanced": True}])
def test_the_cost_surface(extras):
    stage, book, paths = race(MANY, **extras)
    best = optimum(book).x
    for panel, loss, path in zip(stage.surfaces((3, 1)), LOSSES, paths, strict=True):
        contours = panel.figure["data"][0]
        weights = np.tile(best, (*contours["z"].shape, 1))
        weights[..., 3], weights[..., 1] = np.meshgrid(contours["x"], contours["y"])
        assert contours["z"] == near(book.cost(loss, weights), 1e-3)
        (trail,) = read.layers(panel, "trail")
        assert [trail["x"], trail["y"]] == near(path.T[[3, 1]])
    mark = stage.surfaces((3, 1))[0].figure["data"][1]
    assert [*mark["x"], *mark["y"]] == near(best[[3, 1]], 1e-3)


def test_a_pull_is_the_slope_of_one_rows_cost():
    stage, book, paths = race(MANY)

    def slope(loss, wrong_by):
        above, below = (cost_of(loss, 0, wrong_by[:, None] + step) for step in (1e-5, -1e-5))
        return (above - below) / 2e-5

    for panel, loss, path in zip(stage.pulls(), LOSSES, paths, strict=True):
        curve = panel.figure["data"][0]
        assert curve["y"] == near(slope(loss, curve["x"]))
        z = book.design(book.train) @ path[5]
        for dots, wrong_by in zip(panel.layers, (z[book.y == 0], -z[book.y == 1]), strict=True):
            assert read.values(dots["x"], 5) == near(wrong_by)
            assert read.values(dots["y"], 5) == near(slope(loss, wrong_by), 2e-4)


@pytest.mark.parametrize(("standardize", "rate"), [(True, RATE), (False, 1e-4)])
def test_the_bars_are_standardised_weights(standardize, rate):
    stage, book, paths = race(["age", "Property_Area"], rate, standardize=standardize)
    deviations = np.append(1, book.deviation / book.scale)
    for panel, path in zip(stage.weights(), paths, strict=True):
        assert [name.split()[-1] for name in read.ticks(panel, "y")] == [
            *("Intercept", "age"),
            *AREAS[1:],
        ]
        for frame in FRAMES:
            assert read.values(panel.layers[0]["lengths"], frame) == pytest.approx(
                path[frame] * deviations, rel=1e-4, abs=1e-9
            )
    best = sm.Logit(book.y, book.design(book.train)).fit(disp=0).params
    assert stage.weights()[0].figure["data"][1]["x"] == near(best * deviations, 1e-3)


def test_in_the_scaling_lesson_only_the_income_is_seen_to_learn():
    stage = Stage.of_lesson("scaling")
    bars = np.abs(read.values(stage.weights()[0].layers[0]["lengths"]))
    header, rows = read.table(stage.steps()[0], "update")
    assert max(bars[0], bars[2]) < bars[1] / 1000
    assert header[0] == "In the file's units"
    assert max(rows, key=lambda name: abs(rows[name][0])) == "income"


@pytest.mark.parametrize(
    ("rate", "preparation"),
    [(RATE, {}), (RATE, {"l2": 0.1, "balanced": True}), (1e-3, {"standardize": False, "l2": 0.5})],
)
def test_one_step_in_numbers(rate, preparation):
    stage, book, paths = race(["age", "Property_Area"], rate, **preparation)
    nudges = 1e-6 * np.eye(4)
    for panel, loss, path in zip(stage.steps(), LOSSES, paths, strict=True):
        here = path[5]
        gradient = (book.cost(loss, here + nudges) - book.cost(loss, here - nudges)) / 2e-6
        shown = list(read.table(panel, "update", 5)[1].values())
        assert shown == near(np.column_stack([here, gradient, path[6] - here]), 1e-7)
        rows = read.table(panel, "rows", 5)[1]
        source = book.frame.iloc[[int(label.split()[-1]) - 2 for label in rows]]
        z, y = book.design(source) @ here, book.labels(source)
        p = expit(z)
        sums = [z, p, p - y, (p - y) * p * (1 - p)][: 4 if loss == "mse" else 3]
        assert [label[:3] for label in rows] == [f"y={label:.0f}" for label in y]
        assert list(rows.values()) == near(np.transpose(sums), 1e-7)


def test_the_update_of_another_solver_leads_to_the_next_weights():
    panel = Stage(dataset_of(table(1), MANY), solver="momentum", steps=8).steps()[0]
    now, then = (pd.DataFrame(read.table(panel, "update", frame)[1]).T for frame in (3, 4))
    assert (now[0] + now[2]).to_numpy() == near(then[0], 1e-9) and now[2].abs().min() > 1e-6


@pytest.mark.parametrize("is_brief", [False, True])
def test_the_scoreboard(is_brief):
    stage, book, paths = race(MANY)
    y, alone = book.labels(book.test), Stage(stage.dataset, cut=CUT, **vars(stage.settings))
    guessing = scores_at(y, np.full(len(y), book.y.mean() >= 0.5))
    for frame in FRAMES:
        said = [expit(book.design(book.test) @ path[frame]) >= CUT for path in paths]
        trained = scores_at(book.y, expit(book.design(book.train) @ paths[0][frame]) >= CUT)
        matrices = [confusion_matrix(y, each)[::-1, ::-1] for each in said]
        for board, metrics, counts in (
            (stage, [scores_at(y, each) for each in said], matrices),
            (alone, [scores_at(y, said[0]), trained], matrices[:1]),
        ):
            panel = board.scoreboard(is_brief)
            assert list(read.table(panel, "metrics", frame)[1].values()) == near(
                [*metrics, guessing]
            )
            for which, matrix in enumerate(counts):
                assert list(read.table(panel, "confusion", frame, which)[1].values()) == near(
                    matrix
                )
            (tp, fn), (fp, tn) = counts[0]
            assert (
                f"Predicted yes Predicted no Actually yes {tp} true positives {fn} false negatives "
                f"Actually no {fp} false positives {tn} true negatives"
            ) in read.text(panel.board, frame)
            if is_brief:
                accuracies = [f"{row[0]:.0%}" for row in (*metrics[: len(counts)], guessing)]
                assert re.findall(r"\d+%", read.text(panel.board[0], frame)) == accuracies


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("features", [["age"], ["age", "income"]])
def test_a_hand_fit_goes_through_its_handles_and_costs_what_it_says(features, loss):
    frame = table(4)
    dataset = dataset_of(frame, features)
    book, start = Book(frame, dataset), (0.3, 1.5, -0.8)[: len(features) + 1]
    chart, score, after_drag = Stage(dataset, cut=CUT, loss=loss, steps=0, start=start).hand_fit()

    def scores(points, weights):
        return book.design(dict(zip(features, np.transpose(points), strict=False))) @ weights

    points = np.array([[handle["x"], handle["y"]] for handle in chart.handles])
    wanted = logit(points[:, 1]) if len(features) == 1 else logit(CUT) + np.array([0, 0, 2])
    assert scores(points, start) == near(wanted)
    assert float(read.text(score.board[0])) == near(book.cost(loss, np.array(start)))
    best = minimize(lambda weights: book.cost(loss, weights), start, tol=1e-9).fun
    assert float(read.text(score.board[-1]).split()[-1].rstrip(".")) == near(best)
    points[-1, 0] += 3
    assert scores(points, after_drag(points.tolist(), len(points) - 1)) == near(wanted)


@pytest.mark.parametrize("measure", [None, "error"])
def test_the_current_cost_is_printed(measure):
    stage, book, (path, _) = race(MANY, l2=0.05, balanced=True)
    title = Stage(stage.dataset, False, CUT, measure, **vars(stage.settings)).cost().title
    for frame in FRAMES:
        error = cost_of("error", book.y, book.design(book.train) @ path[frame], CUT)
        expected = error if measure else book.cost("log_loss", path[frame])
        assert float(read.text(title, frame).split()[1]) == near(expected)


@pytest.mark.parametrize("features", [["age", "income"], MANY])
def test_the_short_equation_has_the_heaviest_terms_in_the_files_units(features):
    stage, book, paths = race(features)
    names = ["age", "income", *(f"[Property_Area = {area}]" for area in AREAS[1:])]
    heaviest = np.sort(np.argsort(-np.abs(paths[0][-1][1:]))[:2])
    for equation, path in zip(stage.short_equations(), paths, strict=True):
        for frame in FRAMES:
            slopes = path[frame][1:] / book.scale
            expected = f"score ≈ {path[frame][0] - slopes @ book.centre:.3g} "
            expected += "".join(f"{slopes[term]:+.3g} × {names[term]} " for term in heaviest)
            expected += "+ 2 more terms" if features == MANY else ""
            assert read.text(equation, frame).endswith(expected)


def test_the_colour_key_ends_in_the_shadings_own_colours():
    panel = race(["age", "income"])[0].boundaries()[0]
    palette = read.layers(panel, "shading")[0]["palette"]
    (bar,) = (each for each in read.tags(panel.colour_key) if each["tag"] == "i")
    ends = [bytes(palette[end]).hex() for end in (0, -1)]
    assert re.findall(r"#(\w+)", bar["attributes"]["style"]) == ends
    assert read.text(panel.colour_key).startswith("Probability of “yes”: 0")


def test_a_features_influence_is_the_spread_of_its_part_of_the_score():
    stage, book, (path, _) = race(MANY)
    parts = book.design(book.train) * path[-1]
    expected = [parts[:, 1].std(), parts[:, 2].std(), parts[:, 3:].sum(axis=1).std()]
    assert feature_influence(stage.model, stage.dataset.train.X) == near(expected)
