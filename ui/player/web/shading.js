// Probability shading, and the line where the score crosses the threshold.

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

/** Marching squares: in each grid cell, join the places where an edge crosses the level. */
export function contour({ context, box, colour }, { rows, columns, level, width }, scores) {
  const cellWidth = box.width / (columns - 1);
  const cellHeight = box.height / (rows - 1);
  let isDrawing = false;
  const cross = (column, row, right, down) => {
    const from = scores[row * columns + column] - level;
    const to = scores[(row + down) * columns + column + right] - level;
    if (from >= 0 === to >= 0) return;
    const share = from / (from - to);
    const x = box.left + (column + share * right) * cellWidth;
    const y = box.top + (row + share * down) * cellHeight;
    if (isDrawing) context.lineTo(x, y);
    else context.moveTo(x, y);
    isDrawing = !isDrawing;
  };
  context.beginPath();
  for (let row = 0; row < rows - 1; row++) {
    for (let column = 0; column < columns - 1; column++) {
      cross(column, row, 1, 0);
      cross(column + 1, row, 0, 1);
      cross(column, row + 1, 1, 0);
      cross(column, row, 0, 1);
    }
  }
  Object.assign(context, { strokeStyle: colour("ink"), lineWidth: width });
  context.stroke();
}
