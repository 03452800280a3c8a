// One painter for each kind of moving thing. `pen` has the canvas and the axes' pixel mapping.

import { regions } from "./regions.js";
import { shading } from "./shading.js";
import { between, clamp, valuesAt } from "./series.js";
import { templates } from "./templates.js";

const CROSS = [
  [1, 1],
  [1, 3],
  [-1, 3],
  [-1, 1],
  [-3, 1],
  [-3, -1],
  [-1, -1],
  [-1, -3],
  [1, -3],
  [1, -1],
  [3, -1],
  [3, 1],
];
const starPoint = (
  i,
  reach = i % 2 ? 0.55 : 1.4,
) => [reach * Math.sin(i * Math.PI / 5), -reach * Math.cos(i * Math.PI / 5)];
/** Plotly's symbols, as corners around the centre. */
const SHAPES = {
  "triangle-up": [[0, -1.1], [1.15, 0.8], [-1.15, 0.8]],
  "triangle-down": [[0, 1.1], [1.15, -0.8], [-1.15, -0.8]],
  square: [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
  diamond: [[0, -1.3], [1.3, 0], [0, 1.3], [-1.3, 0]],
  cross: CROSS.map(([x, y]) => [0.4 * x, 0.4 * y]),
  x: CROSS.map(([x, y]) => [0.28 * (x - y), 0.28 * (x + y)]),
  star: Array.from({ length: 10 }, (_, i) => starPoint(i)),
  hourglass: [[-1, -1], [1, -1], [-1, 1], [1, 1]],
  bowtie: [[-1, -1], [-1, 1], [1, -1], [1, 1]],
};

function stroke({ context, toX, toY, colour }, xs, ys, style) {
  context.beginPath();
  xs.forEach((x, i) => context.lineTo(toX(x), toY(ys[i])));
  context.setLineDash(style.dashed ? [1, 5] : []);
  Object.assign(context, { strokeStyle: colour(style.colour), lineWidth: style.width });
  context.stroke();
  context.setLineDash([]);
}

function line(pen, layer, position) {
  stroke(pen, valuesAt(layer.x, position), valuesAt(layer.y, position), layer);
}

/** One point for each frame: the way so far, and a dot at its head. */
function trail(pen, layer, position) {
  const [xs, ys] = [layer.x, layer.y].map((values) => [
    ...values.subarray(0, Math.floor(position) + 1),
    between(values, 1, position)[0],
  ]);
  if (layer.width) stroke(pen, xs, ys, layer);
  const { context, toX, toY, colour } = pen;
  context.beginPath();
  context.arc(toX(xs.at(-1)), toY(ys.at(-1)), layer.dashed ? 4 : 5.5, 0, 2 * Math.PI);
  Object.assign(context, {
    fillStyle: colour(layer.colour),
    strokeStyle: colour("paper"),
    lineWidth: 1.5,
  });
  context.fill();
  context.stroke();
}

/** What lies beyond the left or right edge is drawn at that edge. */
const toXInView = ({ box, toX }, x) => clamp(toX(x), box.left + 4, box.left + box.width - 4);

/** Upright lines from one height to each point. */
function stems(pen, layer, position) {
  const { context, toY } = pen;
  const [ys, base] = [valuesAt(layer.y, position), toY(layer.base)];
  Object.assign(context, { fillStyle: layer.colour, globalAlpha: 0.55 });
  valuesAt(layer.x, position).forEach((x, i) => {
    context.fillRect(Math.floor(toXInView(pen, x)), base, 1, toY(ys[i]) - base);
  });
  context.globalAlpha = 1;
}

function dots(pen, layer, position) {
  const { context, ratio, toY } = pen;
  const [xs, ys] = [valuesAt(layer.x, position), valuesAt(layer.y, position)];
  const sprite = (layer[`sprite at ${ratio}`] ??= spriteOf(layer, ratio));
  const side = sprite.width / ratio;
  // Stamping on whole pixels is several times quicker than filling a path for each dot.
  const snap = (pixel) => Math.round((pixel - side / 2) * ratio) / ratio;
  for (let i = 0; i < xs.length; i++) {
    context.drawImage(sprite, snap(toXInView(pen, xs[i])), snap(toY(ys[i])), side, side);
  }
}

function spriteOf({ size, colour, symbol }, ratio) {
  const pixels = Math.ceil((size * 1.4 + 2) * ratio);
  const stamp = new OffscreenCanvas(pixels, pixels).getContext("2d");
  const radius = size / 2;
  stamp.setTransform(ratio, 0, 0, ratio, pixels / 2, pixels / 2);
  if (symbol.startsWith("circle")) stamp.arc(0, 0, radius, 0, 2 * Math.PI);
  else {for (const [x, y] of SHAPES[symbol.replace("-open", "")]) {
      stamp.lineTo(x * radius, y * radius);
    }}
  stamp.closePath();
  stamp.fillStyle = stamp.strokeStyle = colour;
  Object.assign(stamp, { lineWidth: 1.3, globalAlpha: 0.85 });
  if (symbol.endsWith("open")) stamp.stroke();
  else stamp.fill();
  return stamp.canvas;
}

function bars({ context, toX, toY }, { lengths, colours, offset = 0, thickness = 0.6 }, position) {
  valuesAt(lengths, position).forEach((length, row) => {
    const top = toY(row + offset - thickness / 2);
    context.fillStyle = colours[Number(length > 0)];
    context.fillRect(toX(0), top, toX(length) - toX(0), toY(thickness) - toY(0));
  });
}

export const PAINTERS = { shading, regions, templates, line, trail, stems, dots, bars };
