// Reorders and nests pages: by dragging, with Alt and an arrow key, or by choosing a page and pressing an arrow.
import { announce, announceFailure } from "../site.js";
import { itemOf, redraw } from "./branches.js";

const STEPS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "out", ArrowRight: "in" };
const EDGE = 0.28; // The share of a row, at its top and its bottom, where a drop means beside it and not under it.

const pageOf = (target) => target.closest?.("[data-page] > a")?.parentElement.dataset.page;

export function offerArranging(tree) {
  const form = tree.querySelector(".arranger");
  const status = form.querySelector("[role=status]");
  const switcher = form.querySelector("[data-arrange]");
  let moves = Promise.resolve();
  let chosen = tree.querySelector("[aria-current]")?.parentElement.dataset.page;

  function choose(id) {
    chosen = id;
    tree.querySelector(".chosen")?.classList.remove("chosen");
    itemOf(tree, id)?.classList.add("chosen");
  }

  async function send(id, where) {
    const body = new URLSearchParams({ ...where, shown: itemOf(tree, id).dataset.place });
    body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
    const response = await fetch(`${tree.dataset.address}${id}/arrange/`, { method: "POST", body }).catch(() => null);
    const answer = await response?.json().catch(() => null);
    if (!answer) return announceFailure(response);
    if (answer.error) announce(answer.error, "error");
    const keepsFocus = form.contains(document.activeElement);
    await redraw(tree, id);
    status.textContent = answer.error ?? status.dataset.moved;
    choose(id);
    if (!keepsFocus) itemOf(tree, id).firstChild.focus();
  }

  // Each move starts from the place that the one before it left.
  const move = (id, where) => (moves = moves.then(() => itemOf(tree, id) && send(id, where)));

  form.hidden = false;
  form.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button === switcher) {
      switcher.ariaPressed = tree.classList.toggle("arranging");
      choose(chosen);
    } else if (button) move(chosen, { step: button.dataset.step });
  });
  tree.addEventListener("click", (event) => {
    if (!tree.matches(".arranging") || !pageOf(event.target)) return;
    event.preventDefault();
    choose(pageOf(event.target));
  });
  // Outside arranging, Alt with Left or Right stays the browser's Back and Forward.
  tree.addEventListener("keydown", (event) => {
    if (!tree.matches(".arranging") || !event.altKey || !STEPS[event.key]) return;
    event.preventDefault();
    move(pageOf(event.target) ?? chosen, { step: STEPS[event.key] });
  });
  offerDragging(tree, move);
}

function offerDragging(tree, move) {
  let dragged = null;
  const unmark = () => tree.querySelector("[data-drop]")?.removeAttribute("data-drop");

  tree.addEventListener("dragstart", (event) => (dragged = pageOf(event.target)));
  tree.addEventListener("dragend", () => {
    dragged = null;
    unmark();
  });
  tree.addEventListener("dragover", (event) => {
    unmark();
    if (!dragged || !pageOf(event.target) || itemOf(tree, dragged).contains(event.target)) return;
    event.preventDefault();
    const { top, height } = event.target.getBoundingClientRect();
    const share = (event.clientY - top) / height;
    event.target.dataset.drop = share < EDGE ? "before" : share > 1 - EDGE ? "after" : "under";
  });
  tree.addEventListener("drop", (event) => {
    const row = tree.querySelector("[data-drop]");
    if (!row) return;
    event.preventDefault();
    move(dragged, { side: row.dataset.drop, other: pageOf(row) });
  });
}
