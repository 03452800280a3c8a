// Small pictures side by side, each under its name. Their values run from -1 to 1.

import { valuesAt } from "./series.js";

const GAP = 10;
const DEEPEST = [0.38, 1]; // what is below zero is paler, so that the shape above zero stands out

export function templates(pen, layer, position) {
  const { context, box, font, colour } = pen;
  const count = layer.names.length, heading = 1.7 * font.size;
  const { across, down, cell } = largestLayout(box, layer, heading);
  const [width, height] = [cell * layer.columns + GAP, cell * layer.rows + heading + GAP];
  const left = Math.round(box.left + (box.width - across * width + GAP) / 2);
  const top = box.top + (box.height - down * height + GAP) / 2 + heading;
  context.font = `600 ${1.2 * font.size}px ${font.family}`;
  context.textAlign = "center";
  for (let i = 0; i < count; i++) {
    const [x, y] = [left + (i % across) * width, Math.round(top + Math.floor(i / across) * height)];
    context.fillStyle = colour("ink");
    context.fillText(layer.names[i], x + (width - GAP) / 2, y - 0.35 * font.size, width - GAP);
    picture(pen, layer, valuesAt(layer.values[i], position), x, y, cell);
  }
}

function largestLayout(box, { names, columns, rows }, heading) {
  const layouts = names.map((_, i) => {
    const [across, down] = [i + 1, Math.ceil(names.length / (i + 1))];
    const room = [(box.width / across - GAP) / columns, (box.height / down - GAP - heading) / rows];
    return { across, down, cell: Math.floor(Math.min(...room)) };
  });
  return layouts.reduce((best, layout) => (layout.cell > best.cell ? layout : best));
}

function picture({ context, colour }, { places, columns, rows, colours }, values, x, y, cell) {
  const corner = (place) => [x + (place % columns) * cell, y + Math.floor(place / columns) * cell];
  values.forEach((value, i) => {
    context.fillStyle = colours[Number(value > 0)];
    context.globalAlpha = Math.abs(value) * DEEPEST[Number(value > 0)];
    context.fillRect(...corner(places[i]), cell, cell);
  });
  context.beginPath();
  context.rect(x - 0.5, y - 0.5, cell * columns + 1, cell * rows + 1);
  for (let place = 0; place < columns * rows; place++) {
    if (places.includes(place)) continue;
    const [left, top] = corner(place);
    for (const [from, to] of [[0.3, 0.7], [0.7, 0.3]]) {
      context.moveTo(left + 0.3 * cell, top + from * cell);
      context.lineTo(left + 0.7 * cell, top + to * cell);
    }
  }
  Object.assign(context, { strokeStyle: colour("ink"), lineWidth: 1, globalAlpha: 0.3 });
  context.stroke();
  context.globalAlpha = 1;
}
