// Buttons with small pictures, drawn on a 24 x 24 grid.

import { element } from "./board.js";

const SVG = "http://www.w3.org/2000/svg";
const OUTLINES = {
  first: "M6 6h2v12H6zM18 6v12l-9-6z",
  back: "M15 5l1.5 1.5L11 12l5.5 5.5L15 19l-7-7z",
  play: "M8 5v14l11-7z",
  pause: "M7 5h4v14H7zM13 5h4v14h-4z",
  forward: "M9 5L7.5 6.5L13 12l-5.5 5.5L9 19l7-7z",
  last: "M16 6h2v12h-2zM6 6v12l9-6z",
  save: "M11 4h2v7h4l-5 5-5-5h4zM5 18h14v2H5z",
};

export function iconButton(icon, label, onclick) {
  const button = Object.assign(element("button", { class: "lp-button" }), { onclick });
  setIcon(button, icon, label);
  return button;
}

export function setIcon(button, icon, label) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("aria-hidden", true);
  picture.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", OUTLINES[icon]);
  Object.assign(button, { title: label, ariaLabel: label }).replaceChildren(picture);
}
