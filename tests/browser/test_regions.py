"""What the canvas paints for several classes, against the model's own predictions."""

import json

import numpy as np

from core import Settings, train
from ui.compute.workbench import Workbench
from ui.figures.style import channels, class_colour
from ui.state.scene import Scene

# For every ninth pixel of the plot: the axes' values there, then red, green, blue and opacity.
PAINT = """panel => {
  const canvas = panel.querySelector("canvas");
  const { xaxis, yaxis } = panel.querySelector(".lp-figure")._fullLayout;
  const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const points = [];
  for (let y = 2; y < yaxis._length - 2; y += 3) {
    for (let x = 2; x < xaxis._length - 2; x += 3) {
      const at = 4 * ((y + yaxis._offset) * width + x + xaxis._offset);
      points.push([xaxis.p2d(x + 0.5), yaxis.p2d(y + 0.5), ...data.subarray(at, at + 4)]);
    }
  }
  return JSON.stringify(points);
}"""


def test_the_painted_regions_are_where_the_model_puts_them(visit):
    screen = visit("?sample=penguins&classes=all&degree=2")
    screen.page.get_by_role("slider", name="Step").fill("40")
    X, y, _ = Workbench(Scene(sample="penguins", classes="all")).dataset().train
    model = train(X, y, Settings(degree=2)).model_at(40)
    painted = np.array(json.loads(screen.panel("boundary").evaluate(PAINT)))
    places, colours, opacity = painted[:, :2], painted[:, 2:5], painted[:, 5]
    second, best = np.sort(model.predict_proba(places))[:, -2:].T
    lead = (best - second) / (best + second)

    is_clear = lead > 0.25
    palette = np.array([channels(class_colour(c)) for c in range(3)])
    nearest = np.linalg.norm(colours[:, None] - palette, axis=2).argmin(axis=1)
    assert is_clear.mean() > 0.6 and set(nearest[is_clear]) == {0, 1, 2}
    assert (nearest == model.predict(places))[is_clear].all()
    assert np.abs(opacity - opacity[is_clear].max() * np.sqrt(lead))[is_clear].max() < 5

    is_line = opacity > 200
    assert is_line.sum() > 50 and lead[is_line].max() < 0.08
