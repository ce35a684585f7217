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
}

function render({ el }) {
  el.className = "bmeg-dressing";
  // This fires once the element is on the page, which it is not yet.
  const placed = new ResizeObserver(() => el.isConnected && dress(el.closest(".bmeg-panel")));
  placed.observe(el);
  return () => placed.disconnect();
}

export default { render };
