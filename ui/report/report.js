// Starts the app's player on the show that the file holds.

import { present } from "player.js";

present(
  document.getElementById("player"),
  JSON.parse(document.getElementById("show").textContent),
  () => {},
);
