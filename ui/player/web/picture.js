// A chart, with the frame on show, as a PNG in the shape of a slide.

import { element } from "./board.js";
import { createPen, paint, themedFigure } from "./pen.js";

const [WIDTH, HEIGHT, SCALE] = [960, 540, 2];
const [TYPE, HEADING, EDGE] = [16, 92, 16];

export async function savePicture({ spec, theme, position }, title) {
  const { data, layout } = themedFigure(spec.figure, { ...theme, size: TYPE }, WIDTH, HEIGHT);
  const { l, r, b } = layout.margin;
  Object.assign(layout.margin, { t: HEADING, l: l + EDGE, r: r + EDGE, b: b + 2 * EDGE });
  layout.showlegend = true;
  const moving = element("canvas");
  paint(createPen(moving, layout, theme, SCALE), spec.layers, position);

  const still = new Image();
  const size = { format: "png", width: WIDTH, height: HEIGHT, scale: SCALE };
  still.src = await Plotly.toImage({ data, layout }, size);
  await still.decode();

  const { context } = createPen(element("canvas"), layout, theme, SCALE);
  context.fillStyle = theme.paper;
  context.fillRect(0, 0, WIDTH, HEIGHT);
  for (const image of spec.over ? [still, moving] : [moving, still]) {
    context.drawImage(image, 0, 0, WIDTH, HEIGHT);
  }
  Object.assign(context, { fillStyle: theme.ink, font: `600 20px ${theme.font}` });
  context.fillText(title, EDGE, 32, WIDTH - 2 * EDGE);
  context.font = `13px ${theme.font}`;
  context.fillText(spec.caption, EDGE, HEIGHT - 10, WIDTH - 2 * EDGE);
  element("a", { href: context.canvas.toDataURL(), download: `${spec.name}.png` }).click();
}
