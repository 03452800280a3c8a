// Runs once in each browser tab. It names the tab to the server, and keeps its history tidy.

const STORE = "logit-playground";
const JUST_LEFT = 3000; // milliseconds

export default function mount({ data, setStateValue, setTriggerValue }) {
  if (data.held) return save({ held: data.held });
  const isFirst = !globalThis.logitTab;
  const server = Object.assign(globalThis.logitTab ??= {}, { setStateValue, setTriggerValue });
  if (!isFirst) return;
  introduceTab(server, data);
  makeOneEntryForEachAction();
  reportRefusedFiles(server, data);
  keepTypingOnEscape();
}

// A box sends its text when it loses the focus, and Escape would close its dialog before that.
function keepTypingOnEscape() {
  addEventListener("keydown", ({ key, target }) => {
    const dialog = target.closest?.("[role=dialog]");
    if (key === "Escape" && dialog && target.matches("textarea, input:not([role=combobox])")) {
      dialog.focus();
    }
  }, { capture: true });
}

function saved() {
  return (globalThis.logitSaved ??= storedBefore());
}

function storedBefore() {
  try {
    return JSON.parse(sessionStorage.getItem(STORE)) ?? {};
  } catch {
    return {};
  }
}

function save(changes) {
  const text = JSON.stringify(Object.assign(saved(), changes));
  try {
    sessionStorage.setItem(STORE, text);
  } catch {
    // Storage is blocked. The work then outlasts a lost connection, but not a reload.
  }
}

// Browsers also give sessionStorage to a copy of the tab, and to a closed tab that is reopened.
function isSameTab({ left, entries }) {
  const [{ type } = {}] = performance.getEntriesByType("navigation");
  // A reload that first failed, for lack of a connection, counts as a new visit but adds no entry.
  const isRetry = type === "navigate" && left && entries === history.length;
  const isSoon = performance.timeOrigin - left < JUST_LEFT;
  return type === "reload" || document.wasDiscarded || isRetry || isSoon;
}

function introduceTab(server, { app, connection, connected }) {
  if (!saved().token || !isSameTab(saved())) {
    if (!saved().left) save({ held: [] }); // a copy of a tab has lost nothing
    const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
    save({ token: bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("") });
  }
  save({ left: undefined });
  addEventListener("pagehide", () => save({ left: Date.now(), entries: history.length }));
  addEventListener("pageshow", () => save({ left: undefined }));

  const introduce = () => {
    const { token, held = [] } = saved();
    server.setStateValue("hello", { token, held, at: Date.now() });
  };
  introduce();
  // Streamlit may join a new session without a run, and would then lose the next click.
  const root = document.querySelector(app);
  new MutationObserver(() => root.getAttribute(connection) === connected && introduce())
    .observe(root, { attributeFilter: [connection] });
}

// Streamlit adds an entry for the path, another for the query, and one for a link that we complete.
function makeOneEntryForEachAction() {
  let hasActed = false;
  for (
    const action of ["pointerdown", "pointerup", "click", "keydown", "input", "change", "drop"]
  ) {
    addEventListener(action, () => (hasActed = true), true);
  }
  addEventListener("popstate", () => (hasActed = false));
  const push = history.pushState.bind(history);
  history.pushState = (...entry) => {
    if (hasActed) push(...entry);
    else history.replaceState(...entry);
    hasActed = false;
  };
}

// Streamlit refuses a file in the browser, without a word to the server.
function reportRefusedFiles(server, { uploader, chip, chipName }) {
  const watched = new WeakSet();
  const report = (box) => {
    const chips = [...box.querySelectorAll(chip)];
    if (!chips.length || !chips.every((each) => each.hasAttribute("aria-invalid"))) return;
    server.setTriggerValue("refused", {
      classes: [...box.closest("[class*=st-key-]").classList],
      name: chips.at(-1).querySelector(chipName).title,
      reason: chips.at(-1).querySelector("[role=alert]").textContent.replace("Error: ", ""),
    });
  };
  const watch = ({ target }) => {
    const box = target.closest?.(uploader);
    if (!box || watched.has(box)) return;
    watched.add(box);
    new MutationObserver(() => report(box)).observe(box, { childList: true, subtree: true });
  };
  for (const action of ["change", "drop"]) addEventListener(action, watch, true);
}
