// ipywidgets leaves sliders and their number boxes unnamed, and announces no change of text.
function dress(panel) {
  for (const slider of panel.querySelectorAll(".widget-slider")) {
    const name = slider.querySelector(".widget-label").textContent;
    slider.querySelector(".noUi-handle")?.setAttribute("aria-label", name);
    const box = slider.querySelector(".widget-readout");
    box?.setAttribute("role", "textbox");
    box?.setAttribute("aria-label", `${name}, typed`);
  }
  panel.querySelector(".bmeg-readout")?.setAttribute("role", "status");
  panel.addEventListener("keydown", keepKey);
}

// To JupyterLab, Enter means "open this cell's code", an arrow "next cell" and X "cut this cell".
function keepKey(event) {
  const notOurs = event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape";
  if (!notOurs && !(event.shiftKey && event.key === "Enter")) event.stopPropagation();
}

function render({ el }) {
  el.className = "bmeg-dressing";
  // This fires once the element is on the page, which it is not yet.
  const placed = new ResizeObserver(() => el.isConnected && dress(el.closest(".bmeg-panel")));
  placed.observe(el);
  return () => placed.disconnect();
}

export default { render };
