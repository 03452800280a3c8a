// The transport: play, pause, step, scrub and speed. Without `times`, it is only a slider.

import { element } from "./board.js";
import { iconButton, setIcon } from "./icons.js";
import { between, clamp } from "./series.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const LONGEST_TICK = 0.1; // seconds; after a hiccup, go on from where we were
const KEY_PAUSE = 350;

export class Timeline {
  constructor({ name, times }, { onMove, onRelease }) {
    Object.assign(this, { onMove, position: 0, isPlaying: false });
    this.slider = element("input", { type: "range", min: 0, "aria-label": name });
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber);
    this.readout = element("span", { class: "lp-readout" });
    this.node = element("div", { class: "lp-timeline" }, this.slider, this.readout);
    if (times) this.addButtons();
    else {this.slider.onchange = () => {
        clearTimeout(this.timer);
        this.timer = setTimeout(() => onRelease(this.spec.values[this.frame]), KEY_PAUSE);
      };}
  }

  addButtons() {
    this.toggle = iconButton("play", "Play", () => this.setPlaying(!this.isPlaying));
    this.toggle.classList.add("lp-toggle");
    this.node.prepend(
      iconButton("first", "Go to the start", () => this.seek(0)),
      iconButton("back", "Step back", () => this.seek(this.frame - 1)),
      this.toggle,
      iconButton("forward", "Step forward", () => this.seek(this.frame + 1)),
      iconButton("last", "Go to the end", () => this.seek(this.last)),
    );
    const options = SPEEDS.map((speed) => new Option(`${speed}×`, speed, false, speed === 1));
    this.speed = element("select", { "aria-label": "Speed", title: "Speed" }, ...options);
    this.node.append(this.speed);
  }

  get frame() {
    return Math.floor(this.position);
  }

  /** The same run keeps its place. A new one plays, unless it is told where to stand. */
  load(spec) {
    const isNew = spec.identity !== this.spec?.identity;
    Object.assign(this, { spec, last: spec.values.length - 1 });
    this.slider.max = this.last;
    if (!isNew) return;
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.position = spec.start ?? (isCalm ? this.last : 0);
    if (spec.times) this.setPlaying(spec.start === undefined && this.position < this.last);
  }

  seek(frame) {
    this.position = clamp(frame, 0, this.last);
    if (this.isPlaying) this.setPlaying(false);
    else this.onMove();
  }

  setPlaying(isPlaying) {
    cancelAnimationFrame(this.request);
    this.isPlaying = isPlaying;
    this.position = isPlaying && this.frame === this.last ? 0 : this.frame;
    setIcon(this.toggle, ...(isPlaying ? ["pause", "Pause"] : ["play", "Play"]));
    if (!isPlaying) return this.onMove();
    this.clock = between(this.spec.times, 1, this.position)[0];
    this.request = requestAnimationFrame((now) => this.tick(now, now));
  }

  tick(now, before) {
    const { times } = this.spec;
    this.clock += Math.min((now - before) / 1000, LONGEST_TICK) * this.speed.value;
    const next = times.findIndex((time) => time > this.clock);
    if (next < 0 || !this.node.isConnected) return this.seek(this.last);
    this.position = next - (times[next] - this.clock) / (times[next] - times[next - 1]);
    this.onMove();
    this.request = requestAnimationFrame((later) => this.tick(later, now));
  }

  showFrame() {
    const { values, before, after, digits } = this.spec;
    const text = `${before}${values[this.frame].toFixed(digits)}${after}`;
    this.slider.value = this.frame;
    this.slider.ariaValueText = this.readout.textContent = text;
  }

  onKey(event) {
    const isOwnKey = event.key === " "
      ? "button, select"
      : "input, select, .lp-handle, [tabindex='0']:not(.lp-player)";
    const action = {
      " ": () => this.setPlaying(!this.isPlaying),
      ArrowLeft: () => this.seek(this.frame - 1),
      ArrowRight: () => this.seek(this.frame + 1),
      Home: () => this.seek(0),
      End: () => this.seek(this.last),
    }[event.key];
    if (!action || !this.toggle || event.target.matches(isOwnKey)) return;
    event.preventDefault();
    action();
  }
}
