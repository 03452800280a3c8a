// Text and tables in which some of the numbers follow the timeline. Text is never parsed as HTML.

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** Fills `parent`, and returns a function that shows a frame's numbers. */
export function fillBoard(parent, content) {
  const readouts = [];
  const build = (item) => {
    if (typeof item === "string") return item;
    if (item.tag) return element(item.tag, item.attributes, ...item.children.map(build));
    const text = new Text();
    readouts.push({ text, ...item });
    return text;
  };
  parent.replaceChildren(...content.map(build));
  return (frame) => {
    for (const readout of readouts) {
      const { values, digits, significant, signed } = readout;
      const at = Math.min(frame, values.length - 1);
      const style = { digits: digits[at] ?? digits, significant, signed };
      const written = (Number.isNaN(values[at]) && readout.blank) || write(values[at], style);
      if (readout.text.data === written) continue;
      readout.text.data = written;
      // A cell of a confusion matrix is darker the more of its row it holds.
      if (readout.whole) {
        readout.text.parentNode.style.setProperty("--share", values[at] / readout.whole);
      }
    }
  };
}

const GROUPED = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

export function write(value, { digits, significant, signed }) {
  if (Number.isNaN(value)) return "undefined";
  const size = Math.abs(value);
  let text = digits === 0 ? GROUPED.format(size) : size.toFixed(digits);
  if (significant) {
    text = size > 0 && size < 1e-4 ? size.toExponential(digits - 1) : size.toPrecision(digits);
  } else if (digits > 0 && size >= 1e5) text = size.toExponential(1);
  if (signed) return `${value < 0 ? "−" : "+"} ${text}`;
  return value < 0 && Number(text) !== 0 ? `−${text}` : text;
}
