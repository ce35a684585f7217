// Slides, live or exported. `Stage.state` is all that is known of where the talk stands: the slide,
// the counter, the address and the speaker's window are drawn from it, and are never read back.

const BAR = 32; // the counter's strip, in the pixels of a 1024 x 768 screen
const GROWTH = [1.5, 1.4, 1.3, 1.2, 1.1, 1.05, 1];
const SMALLEST = 18;
const FORWARD = ["PageDown", "ArrowRight", "ArrowDown", " "];
const BACK = ["PageUp", "ArrowLeft", "ArrowUp"];
const TYPED_IN = "textarea, [contenteditable], input:not([type=checkbox], [type=radio], [type=range])";
const STEERED = "select, [type=radio], [type=range], .jupyter-widgets [tabindex]:not(button)";
const PRESSED = "button, summary, [type=checkbox]";

// How much larger than 1024 x 768 a window is. A laptop's 720 rows still get full-size text.
export function unit(width, height) {
  return Math.max(Math.min(width / 1024, height / 768), Math.min(1, width / 1000, height / 700));
}

// Outputs and widgets bring sizes that were chosen for a desk.
function raiseSmallText(slide) {
  for (const part of slide.querySelectorAll(":not(svg *, mjx-container *, sub, sup, style)")) {
    const speaks = [...part.childNodes].some((node) => node.nodeValue?.trim());
    if (speaks && parseFloat(getComputedStyle(part).fontSize) < SMALLEST) {
      part.style.setProperty("font-size", `${SMALLEST}px`, "important");
    }
  }
}

// A formula cannot wrap, so a long one is set smaller, as far as it stays readable.
function narrowFormulas(content) {
  const room = content.querySelector(".step").clientWidth;
  for (const formula of content.querySelectorAll("mjx-container")) {
    formula.style.fontSize = formula.dataset.size ??= formula.style.fontSize;
    const share = room / formula.firstElementChild.offsetWidth;
    if (share >= 1) continue;
    const size = parseFloat(getComputedStyle(formula).fontSize);
    formula.style.fontSize = `${Math.max(SMALLEST, size * share - 0.2)}px`;
  }
}

export function tooWide(slide) {
  const clips = (box) => getComputedStyle(box).overflowX !== "visible" && box.clientWidth > 1;
  const boxes = [slide, ...slide.querySelectorAll(":is(div, pre, label, button):not(mjx-container *)")];
  return Math.max(0, ...boxes.map((box) => {
    const hidden = box.scrollWidth - box.clientWidth;
    return hidden > 4 && clips(box) ? hidden : 0;
  }));
}

// Lay a slide out at the first scale that holds all its steps, so that a reveal moves nothing.
export function fit(slide, width, height, scales) {
  raiseSmallText(slide);
  const content = slide.querySelector(".content");
  content.style.marginTop = 0;
  const scaleTo = (scale) => {
    slide.style.cssText = `width: ${width / scale}px; height: ${height / scale}px; --scale: ${scale}`;
    return slide.clientHeight - content.offsetHeight;
  };
  // Prose may wrap anew in larger type. Code and tables of numbers would only get harder to read.
  const rigid = [...slide.querySelectorAll("pre, .code table, .output table")];
  const rows = () => rigid.reduce((sum, part) => sum + part.offsetHeight, 0);
  scaleTo(scales.at(-1));
  narrowFormulas(content);
  const fewest = rows();
  const suits = (scale) => scaleTo(scale) >= 0 && rows() < fewest + 12 && !tooWide(slide);
  const spare = scaleTo(scales.find(suits) ?? scales.at(-1));
  content.style.marginTop = `${Math.max(0, Math.floor(spare * 0.45))}px`;
}

// Show a slide's steps up to the one given, and keep the others' places empty.
export function reveal(slide, last) {
  slide.querySelectorAll(".step").forEach((step, at) => step.classList.toggle("later", at > last));
}

export class Stage {
  state = { prefix: "", at: 0, blank: false };
  places = []; // each step of each slide, in order
  watchers = new Set();
  keys = {
    Home: () => this.go(0),
    End: () => this.go(Infinity),
    b: () => this.set({ blank: !this.state.blank }),
    f: () => document.documentElement.requestFullscreen().catch(() => {}),
  };

  constructor() {
    this.node = document.getElementById("stage");
    this.counter = document.querySelector("#slide-number span");
    Object.assign(this.keys, { ".": this.keys.b, f5: this.keys.f }); // what clickers' buttons send
    for (const key of FORWARD) this.keys[key] = () => this.move(1);
    for (const key of BACK) this.keys[key] = () => this.move(-1);
    for (const button of document.querySelectorAll("[data-move]")) {
      button.onclick = () => this.move(Number(button.dataset.move));
    }
    // Before any widget, since one may keep every key to itself. onKey leaves it those that it needs.
    addEventListener("keydown", (event) => this.onKey(event), true);
    addEventListener("resize", () => this.refit());
    this.sizes = new ResizeObserver(() => requestAnimationFrame(() => this.onChange()));
    this.changes = new MutationObserver(() => raiseSmallText(this.place.slide));
  }

  get place() {
    return this.places[this.state.at];
  }

  // Take up the slides that are now on the stage, at the place that an address names, such as 3.2.
  open(address, prefix = "") {
    const slides = [...this.node.querySelectorAll(".slide")];
    this.places = slides.flatMap((slide, index) =>
      [...slide.querySelectorAll(".step")].map((_, step) => ({
        slide, step, number: index + 1, count: `${index + 1} / ${slides.length}`,
      })));
    const [number, step = 1] = address.split(".").map(Number);
    const reached = (place) => place.number < number || (place.number === number && place.step < step);
    this.set({ prefix, at: Math.max(0, this.places.findLastIndex(reached)), blank: false });
  }

  set(change) {
    this.state = { ...this.state, ...change };
    const { slide, step, number, count } = this.place;
    const arrived = !slide.classList.contains("current");
    for (const other of this.node.querySelectorAll(".slide")) {
      other.classList.toggle("current", other === slide);
    }
    reveal(slide, step);
    document.body.classList.toggle("blank", this.state.blank);
    document.getElementById("slide-topic").textContent = slide.dataset.topic;
    this.counter.textContent = count;
    Object.assign(this.counter.dataset, { step: this.state.at + 1, steps: this.places.length });
    if (arrived) this.arrive(slide);
    history.replaceState(null, "", `#${this.state.prefix}${number}.${step + 1}`);
    this.tell();
  }

  tell() {
    for (const watcher of this.watchers) watcher();
  }

  arrive(slide) {
    this.sizes.disconnect();
    this.sizes.observe(slide.querySelector(".content"));
    this.changes.disconnect();
    this.changes.observe(slide, { childList: true, subtree: true });
    this.refit();
    slide.scrollTop = 0;
  }

  // Under the speaker's hand, a slide must hold still.
  onChange() {
    if (!this.place.slide.querySelector(".jupyter-widgets:focus-within, .jupyter-widgets:active")) {
      this.refit();
    }
    this.tell();
  }

  refit(slide = this.place?.slide) {
    if (!slide) return;
    const base = unit(innerWidth, innerHeight);
    const scrolled = slide.scrollTop;
    document.body.style.setProperty("--unit", base);
    fit(slide, innerWidth, innerHeight - BAR * base, GROWTH.map((growth) => growth * base));
    slide.scrollTop = scrolled;
  }

  go(at) {
    document.activeElement?.blur();
    this.set({ at: Math.max(0, Math.min(at, this.places.length - 1)), blank: false });
  }

  // How far the steps that show run on below the screen.
  below() {
    const { slide, step } = this.place;
    const last = slide.querySelectorAll(".step")[step];
    return last.offsetTop + last.offsetHeight - slide.scrollTop - slide.clientHeight;
  }

  // A clicker has two keys, so they also page through a slide that is taller than the screen.
  move(by) {
    if (this.state.blank) return this.go(this.state.at);
    const { slide } = this.place;
    this.refit(); // an output that has only just come may overflow the old scale
    const page = slide.clientHeight * 0.8;
    const scrolls = by > 0 ? this.below() > 2 : slide.scrollTop > 0;
    this.go(this.state.at + (scrolls ? 0 : by));
    if (this.place.slide !== slide) return;
    slide.scrollTop += by > 0 ? Math.max(0, Math.min(page, this.below() + 12)) : -page;
  }

  onKey(event) {
    if (!this.place || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const { key, target } = event;
    const within = (selector) => !this.state.blank && target.closest?.(selector);
    if (!/^(Page|F5|Escape)/.test(key)) {
      if (within(TYPED_IN)) return;
      if (/^(Arrow|Home|End| )/.test(key) && within(STEERED)) return;
      if (key === " " && within(PRESSED)) return;
    }
    const action = this.keys[key] ?? this.keys[key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }
}
