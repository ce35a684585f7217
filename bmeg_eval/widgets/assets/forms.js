// ipywidgets leaves radio buttons ungrouped, so that arrow keys do nothing, and says nothing aloud.
function dress(form, name) {
  for (const group of form.querySelectorAll(":scope > .widget-radio .widget-radio-box")) {
    group.setAttribute("role", "radiogroup");
    group.setAttribute("aria-label", "Your answer");
    for (const radio of group.querySelectorAll("input")) radio.name = name;
  }
  for (const part of form.querySelectorAll(":scope > .bmeg-readout")) {
    part.setAttribute("role", "status");
  }
}

function render({ el }) {
  el.className = "bmeg-dressing";
  const form = () => el.closest(".bmeg-form");
  const name = `options-${Math.random()}`;
  // This fires once the element is on the page, which it is not yet.
  const placed = new ResizeObserver(() => el.isConnected && dress(form(), name));
  placed.observe(el);
  return () => placed.disconnect();
}

export default { render };
