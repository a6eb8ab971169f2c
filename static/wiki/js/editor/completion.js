// Offers page titles after "[[", and knows which are taken.
import { write } from "./tools.js";

const titlesLike = (editor, q) =>
  fetch(`${editor.dataset.titles}&${new URLSearchParams({ q })}`)
    .then((response) => response.json())
    .catch(() => null);

/** Where the line with the caret ends, measured on an unseen copy of the text. */
function caretBottom(area) {
  const copy = document.createElement("div");
  const { font, padding } = getComputedStyle(area);
  Object.assign(copy.style, {
    font,
    padding,
    width: `${area.clientWidth}px`,
    whiteSpace: "pre-wrap",
    position: "absolute",
  });
  copy.textContent = area.value.slice(0, area.selectionStart);
  area.after(copy);
  const bottom = area.offsetTop + copy.offsetHeight - area.scrollTop;
  copy.remove();
  return bottom;
}

export function completeLinks(editor, area) {
  const list = editor.querySelector(".suggestions");
  const typed = () =>
    area.value.slice(Math.max(0, area.selectionStart - 100), area.selectionStart).match(/\[\[([^[\]|\n]*)$/)?.[1];
  let chosen = 0;

  function choose(place) {
    chosen = (place + list.children.length) % list.children.length;
    [...list.children].forEach((option, at) => option.setAttribute("aria-selected", at === chosen));
    area.setAttribute("aria-activedescendant", list.children[chosen].id);
  }

  function close() {
    list.hidden = true;
    area.removeAttribute("aria-activedescendant");
  }

  function accept(option) {
    const [caret, start] = [area.selectionStart, typed()];
    if (start !== undefined)
      write(
        area,
        option.dataset.markup.slice(2),
        caret - start.length,
        caret + (area.value.startsWith("]]", caret) ? 2 : 0),
      );
    close();
  }

  area.addEventListener("input", async () => {
    const q = typed();
    if (q === undefined) return close();
    const answer = await titlesLike(editor, q);
    if (q !== typed()) return;
    if (!answer?.titles.length) return close();
    list.replaceChildren(
      ...answer.titles.map((title, at) =>
        Object.assign(document.createElement("li"), { textContent: title, role: "option", id: `${list.id}_${at}` }),
      ),
    );
    answer.links.forEach((link, at) => (list.children[at].dataset.markup = link.markup));
    Object.assign(list.style, { top: `${caretBottom(area)}px`, insetInlineStart: "1rem" });
    list.hidden = false;
    choose(0);
  });
  area.addEventListener("keydown", (event) => {
    const take = () => accept(list.children[chosen]);
    const act = {
      ArrowDown: () => choose(chosen + 1),
      ArrowUp: () => choose(chosen - 1),
      Enter: take,
      Tab: take,
      Escape: close,
    }[event.key];
    if (list.hidden || !act || event.isComposing) return;
    event.preventDefault();
    act();
  });
  list.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (event.target !== list) accept(event.target);
  });
  area.addEventListener("blur", close);
}

/** A form that the server sends back has lost its files, so a title that is taken is stopped here. */
export function refuseTakenTitle(editor, input) {
  input.addEventListener("input", async () => {
    const q = input.value;
    input.setCustomValidity("");
    const answer = await titlesLike(editor, q);
    if (q === input.value && answer?.taken) input.setCustomValidity(answer.taken);
  });
}
