function render({ model, el }) {
  const image = el.appendChild(document.createElement("img"));
  image.className = "bmeg-picture";
  image.alt = model.get("description");
  function paint() {
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(new Blob([model.get("value")], { type: "image/jpeg" }));
  }
  model.on("change:value", paint);
  paint();
  return () => URL.revokeObjectURL(image.src);
}

export default { render };
