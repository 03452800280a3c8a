// Shows an element's `data-explanation` beside it, for a pointer, a finger or the keyboard.

import { element } from "./board.js";
import { clamp } from "./series.js";

const GAP = 6;

export function explainTermsIn(root) {
  const tip = element("div", { class: "lp-tip", role: "tooltip", popover: "auto" });
  const hide = () => tip.togglePopover(false);
  const show = ({ target }) => {
    if (tip.contains(target)) return;
    const term = target.closest("[data-explanation]");
    if (!term) return hide();
    tip.textContent = term.ariaDescription = term.dataset.explanation;
    tip.togglePopover(true);
    const { left, top, bottom } = term.getBoundingClientRect();
    const fitsBelow = bottom + tip.offsetHeight + GAP < innerHeight;
    tip.style.left = `${clamp(left, GAP, innerWidth - tip.offsetWidth - GAP)}px`;
    tip.style.top = `${fitsBelow ? bottom : Math.max(top - tip.offsetHeight, GAP)}px`;
  };
  root.append(tip);
  // A finger leaves as soon as it lifts, so only its tap counts.
  root.onpointerover = (event) => event.pointerType !== "touch" && show(event);
  root.onpointerleave = (event) => event.pointerType !== "touch" && hide();
  root.addEventListener("click", show); // as `onclick`, its result could cancel the click
  root.addEventListener("focusin", show);
  root.addEventListener("focusout", hide);
}
