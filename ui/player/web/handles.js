// Pointing at a chart, by pointer or by keyboard: handles to drag, and places to click.

import { element } from "./board.js";
import { clamp } from "./series.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_PIXELS = 8;
const KEY_PAUSE = 500;
const TAP_PIXELS = 10;

/** `handle` holds its own x and y, in the units of the axes. */
export function createHandle(panel, handle, { onMove, onRelease, onPress }) {
  const kind = onPress ? "lp-handle lp-cursor" : `lp-handle lp-${handle.role}`;
  const button = element("button", {
    class: kind,
    "aria-label": handle.label,
    title: handle.label,
  });
  const place = () => {
    button.style.left = `${panel.pen.toX(handle.x)}px`;
    button.style.top = `${panel.pen.toY(handle.y)}px`;
  };
  const moveTo = (left, top) => {
    const { x, y } = pointAt(panel.pen, left, top);
    const shift = x - handle.x;
    Object.assign(handle, handle.level ? { x } : { x, y });
    place();
    onMove?.(shift);
  };
  let timer;
  button.onpointerdown = (event) => button.setPointerCapture(event.pointerId);
  button.onpointermove = (event) => {
    if (button.hasPointerCapture(event.pointerId)) moveTo(...offsetIn(panel.plot, event));
  };
  button.onlostpointercapture = () => onRelease?.();
  button.onclick = () => onPress?.();
  button.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    const { toX, toY } = panel.pen;
    moveTo(toX(handle.x) + arrow[0] * KEY_PIXELS, toY(handle.y) + arrow[1] * KEY_PIXELS);
    clearTimeout(timer);
    timer = setTimeout(() => onRelease?.(), KEY_PAUSE);
  };
  return { button, place };
}

/** A finger may have come down to scroll, so it counts only once it lifts in the same place. */
export function afterTap(node, down, action) {
  node.onpointerup = node.onpointercancel = (end) => {
    node.onpointerup = node.onpointercancel = null;
    const distance = Math.hypot(end.clientX - down.clientX, end.clientY - down.clientY);
    if (end.type === "pointerup" && distance < TAP_PIXELS) action();
  };
}

export function offsetIn(node, event) {
  const { left, top } = node.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** The axes' values at a pixel, kept within the plot. */
export function pointAt({ box, xRange, yRange }, left, top) {
  const across = (left - box.left) / box.width;
  const up = 1 - (top - box.top) / box.height;
  const at = ([low, high], share) => low + clamp(share, 0, 1) * (high - low);
  const inside = clamp(across, 0, 1) === across && clamp(up, 0, 1) === up;
  return { x: at(xRange, across), y: at(yRange, up), inside };
}
