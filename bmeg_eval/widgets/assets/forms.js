const FORM = ".bmeg-form, .bmeg-prediction";

// ipywidgets leaves radio buttons ungrouped, so that arrow keys do nothing, and says nothing aloud.
function dress(form, name) {
  for (const group of form.querySelectorAll(":scope > .widget-radio .widget-radio-box")) {
    group.setAttribute("role", "radiogroup");
    group.setAttribute("aria-label", "Your answer");
    const gather = () => {
      for (const radio of group.querySelectorAll("input")) radio.name = name;
    };
    gather();
    new MutationObserver(gather).observe(group, { childList: true }); // an update rebuilds them
  }
  for (const part of form.querySelectorAll(":scope > .bmeg-readout")) {
    part.setAttribute("role", "status");
  }
}

// While the kernel is busy, ipywidgets holds back what was typed but not the Enter after it, so half
// an answer would be marked. Here the request itself carries what is on the screen.
function submit(event, form, model) {
  const { target } = event;
  const entered = event.key === "Enter" && !event.isComposing && target.matches("input[type=text]");
  const pressed = event.type === "click" && target.closest(".bmeg-main");
  if (!(entered || pressed) || target.closest(FORM) !== form) return;
  event.preventDefault();
  event.stopPropagation();
  const step = target.closest(".bmeg-step");
  const inputs = [...(step ? step : form).querySelectorAll(step ? "input" : ".bmeg-entry input")];
  model.send({
    step: Boolean(step),
    typed: inputs.filter((input) => input.type === "text").map((input) => input.value),
    chosen: inputs.findIndex((input) => input.checked),
  });
}

function render({ model, el }) {
  el.className = "bmeg-dressing";
  const name = `options-${Math.random()}`;
  // This fires once the element is on the page, which it is not yet.
  const placed = new ResizeObserver(() => {
    const form = el.isConnected && el.closest(FORM);
    if (!form) return;
    placed.disconnect();
    dress(form, name);
    for (const kind of ["keydown", "click"]) {
      form.addEventListener(kind, (event) => submit(event, form, model), true);
    }
  });
  placed.observe(el);
  return () => placed.disconnect();
}

export default { render };
