// A still Plotly figure over a canvas that paints what moves.

import { element, write } from "./board.js";
import { afterTap, createHandle, offsetIn, pointAt } from "./handles.js";
import { createPen, paint, themedFigure, themeOf } from "./pen.js";
import { clamp, mix, valuesAt } from "./series.js";

const CONFIG = { displayModeBar: false, doubleClick: false, showTips: false };

export class Chart {
  constructor(send) {
    this.send = send;
    this.canvas = element("canvas", { "aria-hidden": true });
    this.figure = element("div", { class: "lp-figure", role: "img" });
    this.grips = element("div");
    this.plot = element("div", { class: "lp-plot" }, this.canvas, this.figure, this.grips);
    const letter = this.plot.appendChild(element("div", { class: "lp-letter" }));
    this.position = 0;
    // Plotly covers the page while a button is down, so "click" does not arrive here.
    this.plot.addEventListener("pointerdown", (event) => this.press(event), true);
    this.observer = new ResizeObserver(() => this.spec && this.draw());
    this.observer.observe(this.plot);
    this.observer.observe(letter); // its size follows the font's
  }

  update(spec) {
    Object.assign(this, { spec, isDragging: false });
    this.figure.setAttribute("aria-label", spec.description);
    this.plot.classList.toggle("lp-clickable", Boolean(spec.click));
    this.plot.classList.toggle("lp-over", spec.over);
  }

  /** Plotly draws again only if its figure, the size or the theme has changed. */
  draw() {
    const { clientWidth: width, clientHeight: height } = this.plot;
    if (!width || !height) return;
    const { spec } = this;
    const theme = (this.theme = themeOf(this.plot));
    const wanted = `${width} ${height} ${theme.ink} ${theme.size} ${spec.figure}`;
    if (wanted !== this.drawn) {
      this.drawn = wanted;
      const { data, layout } = themedFigure(spec.figure, theme, width, height);
      this.pen = createPen(this.canvas, layout, theme, globalThis.devicePixelRatio);
      this.pending = Plotly.react(this.figure, data, layout, CONFIG);
    }
    if (this.gripsFor !== spec) this.createGrips();
    for (const { place } of this.handles) place();
    this.paint(this.position);
  }

  paint(position) {
    this.position = position;
    if (this.pen) paint(this.pen, this.isDragging ? [this.ghost()] : this.spec.layers, position);
  }

  /** The outline that Python sent, stretched between the first two handles. */
  ghost() {
    const { handles: [from, to], ghost } = this.spec;
    const along = (name) => ghost.along.map((share) => mix(from[name], to[name], share));
    return { kind: "line", x: along("x"), y: ghost.y ?? along("y"), colour: "ink", width: 2.5 };
  }

  createGrips() {
    const { spec, pen } = this;
    const focused = [...this.grips.children].indexOf(document.activeElement);
    this.gripsFor = spec;
    this.handles = spec.handles.map((handle, moved) =>
      createHandle(this, handle, {
        onMove: (shift) => {
          if (handle.carries) spec.handles[1].x += shift;
          for (const { place } of this.handles) place();
          this.isDragging = true;
          this.paint(this.position);
        },
        onRelease: () => {
          if (this.isDragging) this.send({ points: spec.handles.map(({ x, y }) => [x, y]), moved });
        },
      })
    );
    if (spec.click) {
      const label = `${spec.click} Move with the arrow keys, then press Enter.`;
      const cursor = { x: mix(...pen.xRange, 0.5), y: mix(...pen.yRange, 0.5), label };
      const onPress = () => this.send({ points: [[cursor.x, cursor.y]] });
      this.handles.push(createHandle(this, cursor, { onPress }));
    }
    this.grips.replaceChildren(...this.handles.map(({ button }) => button));
    this.grips.children[focused]?.focus();
  }

  press(event) {
    if (!this.spec.click || event.button !== 0) return;
    const { x, y, inside } = pointAt(this.pen, ...offsetIn(this.plot, event));
    if (!inside) return;
    const click = () => this.send({ points: [[x, y]] });
    if (event.pointerType === "touch") afterTap(this.plot, event, click);
    else click();
  }

  /** Hands moving dots back to Plotly, for hover. One at the edge tells its true value. */
  settle() {
    const layers = this.spec.layers.filter((layer) => layer.trace !== undefined);
    if (!layers.length || !this.pen) return;
    const within = (x) => clamp(x, ...this.pen.xRange);
    const values = layers.map((layer) => valuesAt(layer.x, this.position));
    const x = values.map((row) => row.map(within));
    const text = values.map((row) => Array.from(row, (value) => write(value, { digits: 3 })));
    const y = layers.map((layer) => valuesAt(layer.y, this.position));
    Plotly.restyle(this.figure, { x, y, text }, layers.map((layer) => layer.trace));
  }

  release() {
    this.observer.disconnect();
    Plotly.purge(this.figure);
  }
}
