import { stagedIn } from "./staged.js";
import { formatOf } from "./tools.js";

const PAUSE = 250;
const WIDE = 870; // The preview starts open where it fits beside the text.

export function offerPreview(editor, area) {
  const pane = editor.querySelector(".preview");
  const button = editor.querySelector("[data-toggle-preview]");
  let timer;
  let latest = 0;

  async function update() {
    if (pane.hidden) return;
    const turn = ++latest;
    const body = new URLSearchParams({
      text: area.value,
      format: formatOf(area),
      csrfmiddlewaretoken: area.form.elements.csrfmiddlewaretoken.value,
    });
    for (const { token } of stagedIn(area.form)) body.append("staged", token);
    const answer = await fetch(editor.dataset.preview, { method: "POST", body })
      .then((response) => response.json())
      .catch(() => null);
    if (turn !== latest) return;
    if (answer) pane.innerHTML = answer.html;
    else pane.textContent = editor.dataset.failed;
  }

  function show(isShown) {
    pane.hidden = !isShown;
    button.setAttribute("aria-pressed", isShown);
    update();
  }

  button.addEventListener("click", () => show(pane.hidden));
  area.form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(update, PAUSE);
  });
  area.addEventListener("scroll", () => {
    pane.scrollTop =
      (area.scrollTop / (area.scrollHeight - area.clientHeight)) * (pane.scrollHeight - pane.clientHeight);
  });
  return { fit: (isBesideSource) => show(isBesideSource && editor.offsetWidth > WIDE) };
}
