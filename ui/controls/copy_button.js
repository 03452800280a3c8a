// A button that puts `data.text` on the clipboard, and says whether that worked.

export default function mount({ data, parentElement }) {
  const button = parentElement.querySelector("button");
  button.textContent = data.label;
  button.onclick = async () => {
    const isCopied = await copy(data.text, button).catch(() => false);
    button.textContent = isCopied ? "Copied" : "Could not copy. Select the text instead.";
    setTimeout(() => (button.textContent = data.label), 2500);
  };
}

async function copy(text, button) {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(text);
    return true;
  }
  // A page on plain http, as in many classrooms, can copy only what is selected.
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  button.after(box);
  box.focus({ preventScroll: true });
  box.select();
  const isCopied = document.execCommand("copy");
  button.focus();
  box.remove();
  return isCopied;
}
