// The colour of the class whose score is highest, and a line where that class changes.

import { borders } from "./borders.js";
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
  borders(pen, layer, winners, (at, one, other) => grids[one][at] - grids[other][at]);
}
