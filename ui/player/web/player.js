// Shows what Python worked out: panels on one timeline. It holds no formula of the model.

import { element } from "./board.js";
import { Panel } from "./panel.js";
import { unpack } from "./series.js";
import { Timeline } from "./timeline.js";
import { explainTermsIn } from "./tip.js";

const SETTLE_AFTER = 200;

export function present(parent, show, send) {
  parent.player ??= new Player(parent);
  parent.player.update(unpack(show), send);
}

class Player {
  constructor(parent) {
    this.panels = new Map();
    this.grid = element("div");
    this.root = parent.appendChild(
      element("div", { class: "lp-player", role: "group" }, this.grid),
    );
    this.root.onkeydown = (event) => this.timeline?.onKey(event);
    explainTermsIn(this.root);
  }

  async update(show, send) {
    const { root } = this;
    Object.assign(this, { send, frame: undefined });
    Object.assign(root, { ariaLabel: show.description, tabIndex: show.timeline?.times ? 0 : -1 });
    root.dataset.testid = show.kind;
    this.grid.className = `lp-grid lp-${show.layout}`;
    this.arrangePanels(show.panels);
    this.arrangeTimeline(show.timeline);
    this.paint();
    for (const chart of this.charts) chart.draw();
    await Promise.all(this.charts.map((chart) => chart.pending));
    root.dataset.drawn = Number(root.dataset.drawn ?? 0) + 1;
  }

  arrangePanels(specs) {
    const before = this.panels;
    const moment = () => (this.timeline ? `, ${this.timeline.readout.textContent}` : "");
    this.panels = new Map(specs.map((spec) => [
      spec.name,
      before.get(spec.name) ?? new Panel(spec, (event) => this.send(event), moment),
    ]));
    for (const [name, panel] of before) if (!this.panels.has(name)) panel.chart?.release();
    for (const spec of specs) this.panels.get(spec.name).update(spec);
    const panels = [...this.panels.values()];
    this.charts = panels.flatMap((panel) => panel.chart ?? []);
    if ([...before.keys()].join() !== [...this.panels.keys()].join()) {
      this.grid.replaceChildren(...panels.map((panel) => panel.node));
    }
  }

  arrangeTimeline(spec) {
    if (spec) {
      this.timeline ??= new Timeline(spec, {
        onMove: () => this.paint(),
        onRelease: (value) => this.send({ value }),
      });
      if (!this.timeline.node.isConnected) this.root.prepend(this.timeline.node);
      this.timeline.load(spec);
    } else {
      cancelAnimationFrame(this.timeline?.request);
      this.timeline?.node.remove();
      this.timeline = undefined;
    }
  }

  paint() {
    const { position = 0, frame = 0, isPlaying = false } = this.timeline ?? {};
    for (const chart of this.charts) chart.paint(position);
    if (frame !== this.frame) {
      this.frame = frame;
      for (const panel of this.panels.values()) panel.showNumbers(frame);
      this.timeline?.showFrame();
      this.root.dataset.step = this.timeline?.spec.values[frame] ?? 0;
    }
    if (this.root.dataset.playing !== String(isPlaying)) this.root.dataset.playing = isPlaying;
    clearTimeout(this.timer);
    if (isPlaying) return;
    this.timer = setTimeout(() => this.charts.forEach((chart) => chart.settle()), SETTLE_AFTER);
  }

  releaseIfGone() {
    if (!this.root.isConnected) { for (const chart of this.charts.splice(0)) chart.release(); }
  }
}
