// Offers people after "@", in an editor that has data-people. It works in a text area and in editable HTML.

const MENTION = /(?<![\p{L}\p{N}_@/.])@([\p{L}\p{M}\p{N}_.+-]{0,40})$/u;

const list = Object.assign(document.createElement("ul"), { id: "people", className: "suggestions", role: "listbox" });
let field = null;
let chosen = 0;

/** Return the letters between "@" and the caret, or undefined if no mention is being typed. */
function typedIn(target) {
  const { anchorNode, anchorOffset } = getSelection();
  const before = target.isContentEditable
    ? anchorNode?.nodeValue?.slice(0, anchorOffset)
    : target.value.slice(0, target.selectionStart);
  return before?.slice(-100).match(MENTION)?.[1];
}

/** Return where the caret's line ends in the window. In a text area, that is measured on an unseen copy of the text. */
function caretBottom() {
  if (field.isContentEditable) return getSelection().getRangeAt(0).getBoundingClientRect().bottom;
  const copy = Object.assign(document.createElement("div"), {
    textContent: field.value.slice(0, field.selectionStart),
  });
  const { font, padding } = getComputedStyle(field);
  Object.assign(copy.style, {
    font,
    padding,
    width: `${field.clientWidth}px`,
    whiteSpace: "pre-wrap",
    position: "absolute",
  });
  field.after(copy);
  const height = copy.offsetHeight;
  copy.remove();
  return field.getBoundingClientRect().top + height - field.scrollTop;
}

function choose(place) {
  chosen = (place + list.children.length) % list.children.length;
  [...list.children].forEach((option, at) => option.setAttribute("aria-selected", at === chosen));
  field.setAttribute("aria-activedescendant", list.children[chosen].id);
}

function close() {
  list.remove();
  field?.removeAttribute("aria-activedescendant");
  field = null;
}

function accept(option) {
  const [target, typed] = [field, typedIn(field)];
  close();
  if (typed === undefined) return;
  const { anchorNode, anchorOffset } = getSelection();
  if (target.isContentEditable)
    getSelection().setBaseAndExtent(anchorNode, anchorOffset - typed.length, anchorNode, anchorOffset);
  else target.setSelectionRange(target.selectionStart - typed.length, target.selectionStart);
  document.execCommand("insertText", false, `${option.dataset.username} `); // Unlike other ways, this can be undone.
}

function optionFor({ username, name }, at) {
  const option = Object.assign(document.createElement("li"), { id: `person-${at}`, role: "option" });
  option.textContent = name ? `${name} (@${username})` : `@${username}`;
  option.dataset.username = username;
  return option;
}

document.addEventListener("input", async ({ target }) => {
  const editor = target.closest(".editor[data-people]");
  const q = editor && (target.isContentEditable || target.matches("textarea")) ? typedIn(target) : undefined;
  if (q === undefined) return close();
  const answer = await fetch(`${editor.dataset.people}?${new URLSearchParams({ q })}`)
    .then((response) => response.json())
    .catch(() => null);
  if (q !== typedIn(target) || target !== document.activeElement) return;
  if (!answer?.people.length) return close();
  field = target;
  list.ariaLabel = editor.querySelector("[data-people-label]").dataset.peopleLabel;
  list.replaceChildren(...answer.people.map(optionFor));
  editor.append(list);
  Object.assign(list.style, {
    top: `${caretBottom() - editor.getBoundingClientRect().top}px`,
    insetInlineStart: "1rem",
  });
  choose(0);
});

function steer(event) {
  const take = () => accept(list.children[chosen]);
  const act = {
    ArrowDown: () => choose(chosen + 1),
    ArrowUp: () => choose(chosen - 1),
    Enter: take,
    Tab: take,
    Escape: close,
  }[event.key];
  if (event.target !== field || !act || event.isComposing) return;
  if (typedIn(field) === undefined) return close();
  event.preventDefault();
  event.stopPropagation();
  act();
}
document.addEventListener("keydown", steer, { capture: true }); // Before the editor's own use of these keys.
document.addEventListener("focusout", close);
list.addEventListener("mousedown", (event) => {
  event.preventDefault();
  if (event.target !== list) accept(event.target);
});
