// Starts the page, or tells a browser that it is too old. It is not compiled, so that old browsers can read it.
if (
  window.WebAssembly &&
  window.OffscreenCanvas &&
  [].toSpliced &&
  CSS.supports("color", "color-mix(in srgb, red, red)")
) {
  const main = document.createElement("script");
  main.type = "module";
  main.src = new URL("main.js", document.currentScript.src).href;
  document.head.appendChild(main);
} else {
  document.getElementById("too-old").hidden = false;
}
