// Probability shading, and the line where the score crosses the threshold.

import { borders } from "./borders.js";
import { clamp, multiply, valuesAt } from "./series.js";

export function shading(pen, layer, position) {
  const scores = gridAt(layer, layer.scores, position);
  shade(pen, layer, scores);
  contour(pen, layer, scores);
}

export function shade(pen, layer, scores) {
  const pixels = new Uint32Array(tileOf(layer).data.buffer);
  const colours = new Uint32Array(layer.palette.buffer);
  const middle = (colours.length - 1) / 2;
  for (let i = 0; i < scores.length; i++) {
    pixels[i] = colours[Math.round(middle * (1 + clamp(scores[i] / layer.reach, -1, 1)))];
  }
  drawTile(pen, layer);
}

/** From the values at a few nodes, the value at each point of the layer's grid. */
export function gridAt({ down, across, rows, columns }, series, position) {
  const partial = multiply(down, valuesAt(series, position), down.length / rows);
  return multiply(partial, across, across.length / columns);
}

/** An image with a pixel for each point of the grid. */
export function tileOf(layer) {
  layer.tile ??= new OffscreenCanvas(layer.columns, layer.rows).getContext("2d");
  return (layer.image ??= layer.tile.createImageData(layer.columns, layer.rows));
}

export function drawTile({ context, box }, { tile, image, rows, columns }) {
  tile.putImageData(image, 0, 0);
  // The grid's outer points lie on the edges of the plot, so half of each outer pixel is cut off.
  const source = [0.5, 0.5, columns - 1, rows - 1];
  context.drawImage(tile.canvas, ...source, box.left, box.top, box.width, box.height);
}

export function contour(pen, layer, scores) {
  const sides = new Uint8Array(scores.length);
  for (let i = 0; i < scores.length; i++) sides[i] = scores[i] >= layer.level ? 1 : 0;
  borders(pen, layer, sides, (at) => scores[at] - layer.level);
}
