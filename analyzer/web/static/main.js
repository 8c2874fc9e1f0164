// Every screen is drawn by the server from its address. These modules only make that feel immediate:
// they fetch a page and patch it into the one that is shown. They know no rule of the game.

import { placeErrors, startControls, updateControls } from "./controls.js";
import { startNavigation } from "./navigation.js";
import { followJobs, scheduleMove } from "./waiting.js";

function afterDrawing() {
  placeErrors();
  updateControls();
  followJobs();
  scheduleMove();
}

startNavigation(afterDrawing); // first, so that it sees each tap before the controls do
startControls();
