import { startHelp } from "../../kit/ui/index.js";
import { load, storedChanges } from "../helpers/settings.js";

export function startExplaining() {
  const markAll = startHelp(() => load("catalog"));
  storedChanges.on("catalog", markAll);
  // The chat was drawn before now.
  markAll();
}
