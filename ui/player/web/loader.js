// The component's entry point. The other files are served as they are, and fetched once.

export default function mount({ data, parentElement, setTriggerValue }) {
  const show = JSON.parse(new TextDecoder().decode(data));
  const address = (path) => new URL(path, document.baseURI).href;
  const libraries = (globalThis.logitPlayground ??= Promise.all([
    import(address(`${show.files}/player.js`)),
    attach("script", { src: address(show.plotly) }),
    attach("link", { rel: "stylesheet", href: address(`${show.files}/player.css`) }),
  ]));
  libraries.then(([{ present }]) => {
    present(parentElement, show, (event) => setTriggerValue("event", event));
  }, () => {
    globalThis.logitPlayground = undefined;
    parentElement.textContent = "The charts could not be loaded. Check the connection.";
  });
  // Streamlit also cleans up before an update, when the player must live on.
  return () => setTimeout(() => parentElement.player?.releaseIfGone(), 1000);
}

function attach(tag, properties) {
  return new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(document.createElement(tag), properties, { onload, onerror }),
    );
  });
}
