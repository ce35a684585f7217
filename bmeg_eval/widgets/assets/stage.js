const SVG = "http://www.w3.org/2000/svg";
const FAR = 1000; // steps, which is as far as anything goes
const KEYS = {
  ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1],
  Home: [-FAR, -FAR], End: [FAR, FAR],
};

// Setting an attribute costs a layout, even if its value is the same.
function assign(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
  }
}

// Elements are changed, not replaced, so that they can glide and keep the focus.
function update(group, elements) {
  elements.forEach(([tag, attributes, text], at) => {
    let node = group.children[at];
    if (node?.tagName !== tag) {
      const fresh = document.createElementNS(SVG, tag);
      node ? node.replaceWith(fresh) : group.append(fresh);
      node = fresh;
    }
    assign(node, attributes);
    if (node.textContent !== text) node.textContent = text;
  });
  while (group.children.length > elements.length) group.lastChild.remove();
}

function render({ model, el }) {
  const svg = el.appendChild(document.createElementNS(SVG, "svg"));
  const [marks, grips] = [0, 1].map(() => svg.appendChild(document.createElementNS(SVG, "g")));
  svg.classList.add("bmeg-stage");
  marks.setAttribute("role", "img");
  marks.setAttribute("aria-label", model.get("description"));

  function paint() {
    const scene = JSON.parse(model.get("value"));
    assign(svg, { viewBox: `0 0 ${scene.size.join(" ")}` });
    update(marks, scene.marks);
    update(grips, scene.grips);
  }

  let chosen = null;
  let dragging = false;
  let moves = 0; // so that the same place twice, around a reset, is still a change
  function report(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY)
      .matrixTransform(svg.getScreenCTM().inverse());
    model.set("pointer", { grip: chosen.ariaLabel, x, y, move: ++moves });
    model.save_changes();
  }

  grips.addEventListener("focusin", (event) => { chosen = event.target; });
  grips.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    [chosen, dragging] = [event.target, true];
    chosen.setPointerCapture(event.pointerId);
  });
  grips.addEventListener("pointermove", (event) => dragging && report(event));
  grips.addEventListener("lostpointercapture", () => { dragging = false; });
  // A finger on a grip drags it; anywhere else it still scrolls the page.
  grips.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  // Without dragging: choose a grip, then click or tap where it should go.
  svg.addEventListener("click", (event) => {
    if (grips.children.length === 1) chosen = grips.firstChild;
    if (chosen && event.target === svg) report(event);
    chosen?.focus({ preventScroll: true });
  });
  grips.addEventListener("keydown", (event) => {
    const step = KEYS[event.key];
    if (!step || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    model.send({ grip: event.target.ariaLabel, right: step[0], up: step[1] });
  });
  model.on("change:value", paint);
  paint();
}

export default { render };
