// Sends a file one piece at a time, each when Python asks for it, and saves what Python sends.
function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  input.accept = model.get("accept");
  const button = document.createElement("button");
  button.className = "jupyter-button mod-primary";
  button.textContent = model.get("description");
  button.style.cssText = "width: auto; height: auto; margin: 0; padding: 0.25em 0.7em; font-size: 1em; line-height: 1.3; border-radius: 0.3em";
  button.onclick = () => input.click();
  el.append(button, input);

  let file, id;
  input.onchange = () => {
    if (!input.files.length) return;
    [file, id] = [input.files[0], Math.random()];
    model.send({ id, name: file.name, size: file.size });
    input.value = ""; // so that the same file, once corrected, can be chosen again
  };

  async function answer(message, buffers) {
    if (message.save && !message.saved) {
      message.saved = true; // every view of the widget gets this same message
      const link = document.createElement("a");
      link.href = URL.createObjectURL(new Blob(buffers));
      link.download = message.save;
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    } else if (id !== undefined && message.id === id) {
      try {
        const piece = await file.slice(message.start, message.end).arrayBuffer();
        model.send({ id: message.id }, undefined, [piece]);
      } catch {
        model.send({ id: message.id }); // the file has changed or gone
      }
    }
  }
  model.on("msg:custom", answer);
  return () => model.off("msg:custom", answer);
}

export default { render };
