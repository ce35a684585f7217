// The speaker's window holds no state of the talk. It draws that of the window that opened it, and
// finds it again after either one is reloaded.

import { reveal } from "../stage.js";

const part = (id) => document.getElementById(id);
const borrowed = new Map(); // our copy of each of the slides' style sheets
let stage, noted;

// Formulas and outputs are copied ready drawn, so their styles must come too.
function borrowStyles() {
  const sheets = [...opener.document.styleSheets].filter(({ href }) => !href || href.startsWith(origin));
  for (const sheet of new Set([...borrowed.keys(), ...sheets])) {
    if (!borrowed.has(sheet)) borrowed.set(sheet, document.head.appendChild(document.createElement("style")));
    const copy = borrowed.get(sheet);
    if (!sheets.includes(sheet)) {
      copy.remove();
      borrowed.delete(sheet);
    } else if (copy.rules !== sheet.cssRules.length) {
      copy.rules = sheet.cssRules.length;
      copy.textContent = [...sheet.cssRules].map((rule) => rule.cssText).join("\n");
    }
  }
}

function drawNext(next) {
  part("next-title").textContent = !next ? "The end" : next.step ? "Next, on this slide" : "Next slide";
  part("next").replaceChildren();
  part("next").hidden = !next;
  if (!next) return;
  if (!next.step) stage.refit(next.slide);
  const copy = part("next").appendChild(document.importNode(next.slide, true));
  const shrink = part("next").clientWidth / next.slide.offsetWidth;
  copy.classList.add("current");
  copy.style.transform = `scale(${shrink})`;
  part("next").style.height = `${next.slide.offsetHeight * shrink}px`;
  reveal(copy, next.step);
}

function draw() {
  if (!stage?.place) return;
  borrowStyles();
  const { slide, count } = stage.place;
  const notes = slide.querySelector(".notes")?.innerHTML ?? "<p><em>No notes for this slide.</em></p>";
  if (notes !== noted) part("notes").innerHTML = noted = notes;
  part("count").textContent = `Slide ${count}`;
  drawNext(stage.places[stage.state.at + 1]);
}

function find() {
  let found;
  try {
    found = opener?.slides;
  } catch {} // that window has gone to another site
  if (found === stage) return;
  stage = found;
  stage?.watchers.add(draw);
  draw();
}

function describe() {
  if (!stage) return "Waiting for the slides…";
  return stage.state.blank ? "The screen is blank" : opener.document.getElementById("python").textContent;
}

function tick() {
  find();
  const seconds = Math.floor((Date.now() - (sessionStorage.started ??= Date.now())) / 1000);
  part("elapsed").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")} in`;
  part("clock").textContent = new Date().toLocaleTimeString([], { timeStyle: "short" });
  part("state").textContent = describe();
}

part("elapsed").onclick = ({ target }) => {
  sessionStorage.started = Date.now();
  target.blur();
};
addEventListener("keydown", (event) => {
  find();
  if (event.key.toLowerCase() !== "n") stage?.onKey(event);
});
addEventListener("click", (event) => event.target.closest("a") && event.preventDefault());
addEventListener("resize", draw);
addEventListener("pagehide", () => stage?.watchers.delete(draw));
setInterval(tick, 200);
tick();
