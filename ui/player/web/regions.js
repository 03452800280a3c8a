// The colour of the class whose score is highest, and a line where that class changes.

import { drawTile, gridAt, tileOf } from "./shading.js";

export function regions(pen, layer, position) {
  const grids = layer.scores.map((series) =>
    gridAt(layer, { ...series, basis: layer.terms }, position)
  );
  const { colours, opacities, reach } = layer;
  const pixels = tileOf(layer).data;
  const winners = new Uint8Array(grids[0].length);
  const deepest = opacities.length - 1;
  for (let i = 0; i < winners.length; i++) {
    let best = -Infinity, second = -Infinity;
    for (let c = 0; c < grids.length; c++) {
      const score = grids[c][i];
      if (score > best) {
        second = best;
        best = score;
        winners[i] = c;
      } else if (score > second) second = score;
    }
    for (let channel = 0; channel < 3; channel++) {
      pixels[4 * i + channel] = colours[winners[i]][channel];
    }
    pixels[4 * i + 3] = opacities[Math.round(deepest * Math.min((best - second) / reach, 1))];
  }
  drawTile(pen, layer);
  borders(pen, layer, grids, winners);
}

/** In each grid cell, the places on its edges where the winner changes are joined up. */
function borders({ context, box, colour }, { rows, columns, width }, grids, winners) {
  const [cellWidth, cellHeight] = [box.width / (columns - 1), box.height / (rows - 1)];
  const crossings = [];
  const cross = (column, row, right, down) => {
    const from = row * columns + column, to = from + down * columns + right;
    if (winners[from] === winners[to]) return;
    const [one, other] = [grids[winners[from]], grids[winners[to]]];
    const share = (one[from] - other[from]) / (one[from] - other[from] - one[to] + other[to]);
    const x = box.left + (column + share * right) * cellWidth;
    crossings.push([x, box.top + (row + share * down) * cellHeight]);
  };
  const mean = (axis) => crossings.reduce((sum, point) => sum + point[axis], 0) / crossings.length;
  context.beginPath();
  for (let row = 0; row < rows - 1; row++) {
    for (let column = 0; column < columns - 1; column++) {
      const at = row * columns + column, first = winners[at];
      const below = at + columns;
      if (first === winners[at + 1] && first === winners[below] && first === winners[below + 1]) {
        continue;
      }
      cross(column, row, 1, 0);
      cross(column + 1, row, 0, 1);
      cross(column, row + 1, 1, 0);
      cross(column, row, 0, 1);
      const meeting = crossings.length > 2 ? [mean(0), mean(1)] : crossings.pop();
      for (const point of crossings) {
        context.moveTo(...meeting);
        context.lineTo(...point);
      }
      crossings.length = 0;
    }
  }
  Object.assign(context, { strokeStyle: colour("ink"), lineWidth: width });
  context.stroke();
}
