// A chart, with the frame on show, as a PNG for slides.

import { element } from "./board.js";

const SCALE = 2.5;
const HEADING = 34;

export async function savePicture(chart, title, name) {
  const { clientWidth: width, clientHeight: height } = chart.plot;
  const blank = (tall) => element("canvas", { width: width * SCALE, height: tall * SCALE });
  const moving = blank(height).getContext("2d");
  moving.scale(SCALE, SCALE);
  chart.paint(chart.position, { ...chart.pen, context: moving });

  const still = new Image();
  still.src = await Plotly.toImage(chart.figure, { format: "png", width, height, scale: SCALE });
  await still.decode();

  const context = blank(height + HEADING).getContext("2d");
  context.scale(SCALE, SCALE);
  context.fillStyle = chart.theme.paper;
  context.fillRect(0, 0, width, height + HEADING);
  Object.assign(context, { fillStyle: chart.theme.ink, font: `600 15px ${chart.theme.font}` });
  context.fillText(title, 12, 23, width - 24);
  for (const image of chart.spec.over ? [still, moving.canvas] : [moving.canvas, still]) {
    context.drawImage(image, 0, HEADING, width, height);
  }
  element("a", { href: context.canvas.toDataURL(), download: `${name}.png` }).click();
}
