// To JupyterLab, Enter means "open this cell's code", an arrow "next cell" and X "cut this cell".
// JupyterLite hears a key even before its target does, so stopping the event would come too late.
function keepKey(event) {
  if (!event.target.closest?.(".bmeg-panel")) return;
  const runsCell = event.shiftKey && event.key === "Enter";
  const notOurs = event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape";
  event.target.toggleAttribute("data-lm-suppress-shortcuts", !notOurs && !runsCell);
}

window.addEventListener("keydown", (window.bmegKeepKey ??= keepKey), true); // once for the page

