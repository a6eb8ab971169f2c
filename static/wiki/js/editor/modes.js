// Switches between the visual editor and the source, and remembers which this person prefers.
import { formatOf } from "./tools.js";

const PREFERENCE = "waypost.editor";

export function offerModes(parts, preview) {
  const { editor, area } = parts;
  const button = editor.querySelector("[data-toggle-source]");
  const isRequired = area.required;
  let visual = null;
  let turn = 0;

  function show(isVisual) {
    const hadFocus = editor.querySelector(".panes").contains(document.activeElement);
    editor.dataset.mode = isVisual ? "visual" : "source";
    editor.querySelector(".visual").hidden = !isVisual;
    editor.querySelector(".context").hidden = !isVisual;
    area.hidden = isVisual;
    area.required = isRequired && !isVisual; // A browser cannot point at a hidden field. The server still checks.
    button.ariaPressed = !isVisual;
    button.hidden = formatOf(area) !== "markdown";
    preview.fit(!isVisual);
    if (hadFocus) focus();
  }

  const focus = () => (area.hidden ? visual.focus() : area.focus());

  function giveUp() {
    editor.querySelector(".progress").textContent = editor.dataset.unshowable;
    show(false);
  }

  async function settle() {
    const own = ++turn;
    if (formatOf(area) !== "markdown" || localStorage.getItem(PREFERENCE) === "source") return show(false);
    try {
      const { VisualEditor } = await import("./visual/editor.js");
      visual ??= new VisualEditor(parts);
      await visual.load();
      // Someone who began in the text area while the editor was loading is left to go on there.
      if (own === turn) show(own > 1 || document.activeElement !== area);
    } catch (error) {
      console.warn(error);
      if (own === turn) giveUp();
    }
  }

  button.addEventListener("click", async () => {
    localStorage.setItem(PREFERENCE, area.hidden ? "source" : "visual");
    await settle();
    focus();
  });
  area.form.elements.format?.addEventListener("change", settle);
  // A draft that comes back, or a quotation, is written to the text area.
  area.addEventListener("input", () => area.hidden && !visual.isCurrent && settle().then(focus));
  area.labels[0]?.addEventListener("click", focus);
  settle();
}
