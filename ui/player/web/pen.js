// A figure at a size and in a theme, and a canvas with the same mapping from values to pixels.

import { PAINTERS } from "./layers.js";
import { clamp } from "./series.js";

const USUAL_TYPE = 13;
const FAR = 1e5; // pixels; a canvas drops lines that reach much further

export function themeOf(node) {
  const style = getComputedStyle(node);
  return {
    ink: style.color,
    paper: style.getPropertyValue("--st-background-color"),
    font: style.fontFamily,
    size: parseFloat(style.fontSize),
  };
}

export function themedFigure(text, theme, width, height) {
  const { data, layout } = JSON.parse(text);
  const { margin, xaxis, yaxis } = layout;
  for (const side of "lrtb") margin[side] = Math.round(margin[side] * theme.size / USUAL_TYPE);
  for (const axis of [xaxis, yaxis]) axis.title.font = { size: theme.size };
  const font = { color: theme.ink, family: theme.font, size: theme.size };
  return { data, layout: { ...layout, font, width, height } };
}

export function createPen(canvas, { margin, xaxis, yaxis, width, height }, theme, ratio) {
  Object.assign(canvas, { width: width * ratio, height: height * ratio });
  const context = canvas.getContext("2d");
  context.scale(ratio, ratio);
  const box = {
    left: margin.l,
    top: margin.t,
    width: width - margin.l - margin.r,
    height: height - margin.t - margin.b,
  };
  const mapping = ([low, high], start, length) => (value) =>
    clamp(start + ((value - low) / (high - low)) * length, -FAR, FAR);
  return {
    context,
    box,
    ratio,
    font: { family: theme.font, size: theme.size },
    xRange: xaxis.range,
    yRange: yaxis.range,
    toX: mapping(xaxis.range, box.left, box.width),
    toY: mapping(yaxis.range, box.top + box.height, -box.height),
    colour: (name) => theme[name] ?? name,
  };
}

export function paint(pen, layers, position) {
  const { context, box } = pen;
  context.clearRect(box.left, box.top, box.width, box.height);
  context.save();
  context.beginPath();
  context.rect(box.left, box.top, box.width, box.height);
  context.clip();
  Object.assign(context, { lineCap: "round", lineJoin: "round" });
  for (const layer of layers) PAINTERS[layer.kind](pen, layer, position);
  context.restore();
}
