// The live slides: fetch a lesson, run it, and let the speaker try and stop code.

import { Stage } from "../stage.js";
import { Python } from "./python.js";

const PATIENCE = 3000; // ms after a stop, until a restart is offered
const { baseUrl } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
const [banner, status, stopButton] = ["slide-error", "python", "stop"].map((id) => document.getElementById(id));
const stage = new Stage();
let lesson, python, stuck, latest;

function warn(text) {
  Object.assign(banner, { textContent: text, hidden: !text });
}

function showStatus() {
  if (!python.busy) stuck = false;
  const opening = !document.body.classList.contains("ready");
  const text = python.lost ? "Python has stopped" : opening ? "Running the lesson…" : python.busy ? "Running…" : "";
  if (status.textContent !== text) status.textContent = text;
  stopButton.textContent = python.lost || stuck ? "Restart Python (S)" : "■ Stop (S)";
  stopButton.hidden = !text;
}

function stop() {
  document.activeElement.blur();
  if (python.lost || stuck) return present(lesson);
  if (!python.busy) return;
  python.interrupt();
  const asked = python;
  const { finished } = python;
  setTimeout(() => {
    stuck = python === asked && python.busy && python.finished === finished;
    showStatus();
  }, PATIENCE);
}

// Clickers send this key too, so it never stops the lesson's own first run.
function escape() {
  const idle = document.activeElement === document.body && banner.hidden;
  if (idle && document.body.classList.contains("ready")) stop();
  document.activeElement.blur();
  warn("");
}

// The code on a slide is always the code that made its output: an edit that was not run is dropped.
function allowEdits(cell) {
  const editor = cell.querySelector(".highlight pre");
  if (!editor) return;
  let shown = editor.innerHTML;
  Object.assign(editor, { contentEditable: "plaintext-only", spellcheck: false });
  editor.onblur = () => {
    // Turning to another window also blurs, and is no reason to lose what was typed.
    if (document.activeElement !== editor) editor.innerHTML = shown;
  };
  editor.onkeydown = (event) => {
    if (event.key === "Tab") {
      // Leaving would lose the edit, and hand the rest of the typing to the slides' keys.
      event.preventDefault();
      if (!event.shiftKey) document.execCommand("insertText", false, "    ");
    }
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || event.shiftKey)) return;
    event.preventDefault();
    shown = editor.innerHTML;
    cell.dataset.source = editor.innerText;
    editor.blur();
    python.run(cell.dataset.source, cell);
  };
}

async function run(own) {
  await own.opened;
  if (own !== python) return;
  await own.typeset(stage.node);
  document.body.classList.add("typeset");
  for (const cell of stage.node.querySelectorAll(".code")) {
    if (own !== python || own.lost) break;
    const error = await own.run(cell.dataset.source, cell);
    if (error && own === python && banner.hidden) {
      const { number } = stage.places.find(({ slide }) => slide.contains(cell));
      warn(`Code for slide ${number} failed. ${error.slice(0, 200)} (Ctrl+R runs the lesson again.)`);
    }
  }
  if (own !== python) return;
  document.body.classList.add("ready");
  stage.refit();
  stage.tell();
  showStatus();
}

// Read a lesson from its file, and run it in a new Python. With no address, stay at the same place.
async function present(name, address = location.hash.split("/")[1]) {
  const asked = (latest = fetch(`${baseUrl}slides/${encodeURIComponent(name)}`));
  const reply = await asked.catch(() => new Response("`bmeg-eval present` has been stopped.", { status: 503 }));
  const text = await reply.text();
  if (asked !== latest) return;
  if (!reply.ok) {
    if (!lesson && name !== stage.node.dataset.first) await present(stage.node.dataset.first, "1");
    else if (lesson) stage.set({});
    return warn(text);
  }
  python?.close();
  document.body.classList.remove("ready", "typeset");
  [lesson, python, stuck] = [name, new Python(showStatus), false];
  stage.node.innerHTML = text;
  stage.node.querySelectorAll(".code").forEach(allowEdits);
  document.title = stage.node.querySelector("h1")?.textContent ?? name;
  warn("");
  stage.open(address, `${encodeURIComponent(name)}/`);
  showStatus();
  run(python);
}

function followAddress() {
  const [name, address = "1"] = location.hash.slice(1).split("/").map(decodeURIComponent);
  if (lesson === name) stage.open(address, stage.state.prefix);
  else present(name || stage.node.dataset.first, address);
}

// No link may take the slides off the screen.
function onClick(event) {
  const link = event.target.closest("a[href]");
  if (!link || link.dataset.lesson || link.download) return;
  event.preventDefault();
  event.stopPropagation();
  if (link.origin !== location.origin) open(link.href, "_blank", "noopener");
}

const notes = new URL("notes.html", import.meta.url);
const notesName = (sessionStorage.notesName ??= `notes-${Date.now()}`); // one window for each tab
Object.assign(stage.keys, {
  n: () => open(notes, notesName, "width=1100,height=640"),
  s: stop,
  Escape: escape,
});
stopButton.onclick = stop;
banner.onclick = () => warn("");
addEventListener("click", onClick, true);
addEventListener("hashchange", followAddress);
addEventListener("pagehide", () => python?.end());
addEventListener("pageshow", (event) => event.persisted && present(lesson));
// These would bring JupyterLab's menu, and its question about saving the empty notebook.
for (const type of ["contextmenu", "beforeunload"]) {
  addEventListener(type, (event) => event.stopImmediatePropagation(), true);
}
window.slides = stage; // for the speaker's window
followAddress();
