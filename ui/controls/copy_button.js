// A button that puts `data.text` and any `data.html` on the clipboard, and says whether that worked.

export default function mount({ data, parentElement }) {
  const button = parentElement.querySelector("button");
  button.textContent = data.label;
  button.onclick = async () => {
    const isCopied = await copy(data, button).catch(() => false);
    button.textContent = isCopied ? "Copied" : "Could not copy. Select the text instead.";
    setTimeout(() => (button.textContent = data.label), 2500);
  };
}

async function copy({ text, html }, button) {
  const forms = [["text/plain", text], ["text/html", html]].filter(([, content]) => content);
  if (navigator.clipboard) {
    const blobs = forms.map(([type, content]) => [type, new Blob([content], { type })]);
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
    return true;
  }
  // A page on plain http, as in many classrooms, can copy only what is selected.
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  box.oncopy = (event) => {
    for (const [type, content] of forms) event.clipboardData.setData(type, content);
    event.preventDefault();
  };
  button.after(box);
  box.focus({ preventScroll: true });
  box.select();
  const isCopied = document.execCommand("copy");
  button.focus();
  box.remove();
  return isCopied;
}
