// One card of the player: a heading, then a chart, a board of numbers, or both.

import { element, fillBoard } from "./board.js";
import { Chart } from "./chart.js";
import { iconButton } from "./icons.js";
import { savePicture } from "./picture.js";

export class Panel {
  constructor(spec, send, moment) {
    this.title = element("div", { class: "lp-title" });
    this.legend = element("div", { class: "lp-legend" });
    this.board = element("div", { class: "lp-board" });
    this.caption = element("p", { class: "lp-caption" });
    this.help = element("button", { class: "lp-button", "aria-label": "Explain the terms" }, "?");
    const header = element("div", { class: "lp-header" }, this.title, this.help);
    this.node = element("div", { class: "lp-panel", "data-panel": spec.name }, header);
    if (spec.figure) {
      this.chart = new Chart((event) => send({ panel: spec.name, ...event }));
      const save = () => savePicture(this.chart, this.title.textContent + moment());
      header.append(iconButton("save", "Save this chart as a picture", save));
      this.node.append(this.legend, this.chart.plot);
    } else {
      this.board.tabIndex = 0; // so that a keyboard can scroll it
      // What a fold holds may lie below the edge.
      const reveal = ({ target }) => target.open && this.board.scrollTo(0, target.offsetTop);
      this.board.addEventListener("toggle", reveal, true);
    }
    this.node.append(this.board, this.caption);
  }

  update(spec) {
    const wasOpen = this.board.querySelector("details[open] > summary")?.textContent;
    this.boards = [fillBoard(this.title, spec.title), fillBoard(this.board, spec.board)];
    for (const summary of this.board.querySelectorAll("summary")) {
      if (summary.textContent === wasOpen) summary.parentNode.open = true;
    }
    fillBoard(this.legend, [...spec.colour_key, ...spec.legend]);
    this.help.dataset.explanation = spec.terms;
    this.caption.textContent = spec.caption;
    this.chart?.update(spec);
  }

  showNumbers(frame) {
    for (const show of this.boards) show(frame);
  }
}
