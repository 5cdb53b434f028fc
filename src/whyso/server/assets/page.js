// The page's entry point.

import "./audit.js";
import { showLibrary } from "./library.js";
import { $ } from "./server.js";

function showMode() {
  const mode = $("#modes :checked").value;
  for (const part of document.querySelectorAll("[data-mode]")) part.hidden = part.dataset.mode !== mode;
}
$("#modes").addEventListener("change", showMode);
showMode();

addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form?.requestSubmit();
});

showLibrary().catch((error) => ($("#page-fault").textContent = error.message));
