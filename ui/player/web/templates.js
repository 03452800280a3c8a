// Small pictures side by side, each under its name: shading, with an outline over it.

import { contour, gridAt, shade } from "./shading.js";

const GAP = 10;
const SHAPE = 1.25; // height over width: handwriting is taller than it is wide

export function templates(pen, layer, position) {
  const { context, font, colour } = pen;
  context.font = `600 ${1.2 * font.size}px ${font.family}`;
  context.textAlign = "center";
  boxesIn(pen.box, layer.pictures.length, 1.6 * font.size).forEach((box, i) => {
    const { name, values, outline } = layer.pictures[i];
    const picture = Object.assign(layer.pictures[i], layer.shared);
    shade({ ...pen, box }, picture, gridAt(picture, values, position));
    context.fillStyle = colour("ink");
    context.fillText(name, box.left + box.width / 2, box.top - 0.35 * font.size, box.width);
    context.globalAlpha = 0.6;
    contour({ ...pen, box }, picture, gridAt(picture, outline, position));
    context.globalAlpha = 0.3;
    frame(context, box, layer.crosses);
    context.globalAlpha = 1;
  });
}

/** In as many rows as makes them largest. */
function boxesIn(room, count, heading) {
  const widthWith = (across) =>
    Math.min(
      room.width / across - GAP,
      (room.height / Math.ceil(count / across) - GAP - heading) / SHAPE,
    );
  const places = [...Array(count).keys()];
  const across = places.reduce((best, i) => (widthWith(i + 1) > widthWith(best) ? i + 1 : best), 1);
  const [width, height] = [widthWith(across), widthWith(across) * SHAPE].map(Math.floor);
  const [right, down] = [width + GAP, height + heading + GAP];
  const left = room.left + (room.width - across * right + GAP) / 2;
  const top = room.top + (room.height - Math.ceil(count / across) * down + GAP) / 2 + heading;
  return places.map((i) => ({
    left: Math.round(left + (i % across) * right),
    top: Math.round(top + Math.floor(i / across) * down),
    width,
    height,
  }));
}

/** `crosses` are shares of the box's width and height. */
function frame(context, { left, top, width, height }, crosses) {
  const arm = width / 40;
  context.beginPath();
  context.rect(left - 0.5, top - 0.5, width + 1, height + 1);
  for (const [across, down] of crosses) {
    for (const slant of [-arm, arm]) {
      context.moveTo(left + across * width - arm, top + down * height - slant);
      context.lineTo(left + across * width + arm, top + down * height + slant);
    }
  }
  context.stroke();
}
