// Starts the app's player on each show that the file holds.

import { present } from "player.js";

const places = [...document.querySelectorAll(".charts")];
for (const place of places) present(place, JSON.parse(place.firstChild.textContent), () => {});

// Charts do not redraw while a page is printed, so they take the paper's size and colours first.
function setPrinting(isPrinting) {
  document.documentElement.classList.toggle("printing", isPrinting);
  for (const { player } of places) {
    if (isPrinting) player.timeline?.seek(player.timeline.last);
    for (const chart of player.charts) chart.draw();
  }
}
addEventListener("beforeprint", () => setPrinting(true));
addEventListener("afterprint", () => setPrinting(false));
