// Offers page titles after "[[" and people after "@", and knows which titles are taken.
import { write } from "./tools.js";

export const OPEN_LINK = /\[\[([^[\]|\n]{0,100})$/;
export const OPEN_MENTION = /(?<![\p{L}\p{N}_@/.])@([\p{L}\p{M}\p{N}_.+-]{0,40})$/u;

const titlesLike = (editor, q) =>
  fetch(`${editor.dataset.titles}&${new URLSearchParams({ q })}`)
    .then((response) => response.json())
    .catch(() => null);

/** Resolves to a list item for each page whose title has these letters. */
export async function pagesLike(editor, q) {
  const links = (await titlesLike(editor, q))?.links ?? [];
  return links.map(({ title, place, markup }) => {
    const option = Object.assign(document.createElement("li"), { textContent: title });
    Object.assign(option.dataset, { title, markup });
    if (place) option.append(Object.assign(document.createElement("small"), { textContent: place }));
    return option;
  });
}

/** Resolves to a list item for each person who may read the text, and whose name has these letters. */
export async function peopleLike(editor, q) {
  if (!editor.dataset.people) return [];
  const answer = await fetch(`${editor.dataset.people}?${new URLSearchParams({ q })}`)
    .then((response) => response.json())
    .catch(() => null);
  return (answer?.people ?? []).map(({ username, name }) => {
    const option = Object.assign(document.createElement("li"), { textContent: `@${username}` });
    option.dataset.markup = `@${username} `;
    if (name) option.append(Object.assign(document.createElement("small"), { textContent: name }));
    return option;
  });
}

/** Where the line with the caret ends, measured on an unseen copy of the text. */
function caretLine(area) {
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
  const { left, top } = area.getBoundingClientRect();
  const bottom = top + copy.offsetHeight - area.scrollTop;
  copy.remove();
  return { left, bottom };
}

export function completeLinks(editor, area, suggestions) {
  function typed() {
    const before = area.value.slice(Math.max(0, area.selectionStart - 102), area.selectionStart);
    return before.match(OPEN_LINK) ?? before.match(OPEN_MENTION);
  }

  function accept(option) {
    const [caret, start] = [area.selectionStart, typed()?.[0]];
    const end = caret + (area.value.startsWith("]]", caret) ? 2 : 0);
    if (start) write(area, option.dataset.markup, caret - start.length, end);
  }

  area.addEventListener("input", async () => {
    if (area.hidden) return;
    const q = typed()?.[1];
    if (q === undefined) return suggestions.close();
    const options = await (typed()[0].startsWith("@") ? peopleLike : pagesLike)(editor, q);
    if (q === typed()?.[1]) suggestions.open(area, options, caretLine(area), accept);
  });
  area.addEventListener("keydown", (event) => suggestions.press(event));
  area.addEventListener("blur", () => suggestions.close());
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
