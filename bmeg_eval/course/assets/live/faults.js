// What `present --check` looks for on the slide that is showing.

import { tooWide } from "../stage.js";

const SMALLEST = 18;
const RAW_TEX = /\$\$|\$[^\s$][^$]*[^\s$]\$|\$\w\$|\\[a-zA-Z(\[]+/;
const frame = () => new Promise(requestAnimationFrame);

// Widgets, pictures and formulas arrive after their cell has run.
async function settle(slide) {
  const waiting = () => slide.innerText.includes("Loading widget")
    || [...slide.querySelectorAll("img")].some((image) => !image.complete)
    || [...slide.querySelectorAll(".jp-RenderedText")].some((text) => !text.textContent);
  for (const deadline = Date.now() + 20000; waiting() && Date.now() < deadline; ) await frame();
  await document.fonts.ready;
  await frame();
  await frame();
}

// The height on the screen of each piece of text, in pixels. Indices are small by nature.
export function textSizes(slide) {
  const scale = slide.getBoundingClientRect().width / slide.offsetWidth;
  const sizes = [];
  for (const part of slide.querySelectorAll(".content :not(sub, sup, mjx-container *)")) {
    const box = part.getBoundingClientRect();
    const own = [...part.childNodes].map((node) => (node.nodeType === Node.TEXT_NODE && node.data) || "");
    const text = part.matches("mjx-container") ? "a formula" : own.join("").trim();
    if (box.width <= 2 * scale || !part.checkVisibility({ visibilityProperty: true })) continue;
    const drawn = part.getScreenCTM?.();
    const size = parseFloat(getComputedStyle(part).fontSize) * (drawn ? Math.hypot(drawn.a, drawn.b) : scale);
    const share = part.matches("img") && part.closest("[data-text-share]")?.dataset.textShare;
    if (text) sizes.push({ size, text: `"${text.slice(0, 30)}"` });
    if (share) sizes.push({ size: share * box.width, text: "in a figure" });
  }
  return sizes.sort((one, other) => one.size - other.size);
}

function* faults(stage) {
  const { slide } = stage.place;
  const all = (selector) => [...slide.querySelectorAll(`.content :is(${selector})`)];
  const scale = slide.getBoundingClientRect().width / slide.offsetWidth;
  const over = slide.scrollHeight - slide.clientHeight;
  if (over > 2) yield `too tall by ${Math.ceil(over * scale)} px, so it scrolls`;
  if (tooWide(slide)) yield `too wide by ${Math.ceil(tooWide(slide) * scale)} px`;
  const [smallest] = textSizes(slide);
  if (Math.round(smallest?.size) < SMALLEST) yield `text of ${Math.round(smallest.size)} px (${smallest.text})`;
  for (const error of all("[data-mime-type$=stderr], [data-mime-type$=error]")) {
    const said = error.innerText.trim(); // a finished progress bar leaves only blanks
    if (said && error.checkVisibility()) yield `error or warning: ${said.split("\n").at(-1)}`;
  }
  if (all(".jupyter-widgets-error-widget, .jupyter-widgets-disconnected").length
    || /Error displaying widget|Loading widget/.test(slide.textContent)) yield "a widget failed";
  if (all("img").some((image) => image.checkVisibility() && !image.naturalWidth)) yield "a picture is missing";
  for (const error of all('mjx-merror, mjx-mtext[style*="color: red"]')) {
    yield `bad maths: ${error.title || error.closest("mjx-container").textContent}`;
  }
  for (const prose of all(".prose, .jp-RenderedHTMLCommon, .jp-RenderedLatex, .widget-html-content")) {
    const copy = prose.cloneNode(true);
    copy.querySelectorAll("mjx-container, code, pre, style").forEach((part) => part.remove());
    const tex = copy.textContent.match(RAW_TEX);
    if (tex) yield `raw TeX: ${tex[0].slice(0, 60)}`;
  }
}

export async function inspect(stage) {
  await settle(stage.place.slide);
  stage.refit();
  await frame();
  return [...new Set(faults(stage))];
}
