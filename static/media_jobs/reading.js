// The reading view: j and k move between items, and its buttons work without leaving the page.
import { announceFailure } from "../wiki/js/site.js";

const items = [...document.querySelectorAll("[data-item]")];

/** Without a button, only the opening post, which is on the screen, counts as read. */
async function send(item, button) {
  const form = item.querySelector("form");
  const request = { method: "POST", body: new FormData(form, button), headers: { "X-Requested-With": "fetch" } };
  const response = await fetch(form.action, request).catch(() => null);
  if (response?.status !== 204) return announceFailure(response);
  if (button?.name === "read" || !("hasReplies" in item.dataset)) item.classList.add("read");
  if (button?.name === "like") {
    button.ariaPressed = button.value === "1";
    button.value = 1 - button.value;
  }
}

for (const item of items) {
  item.addEventListener("submit", (event) => {
    event.preventDefault();
    send(item, event.submitter);
  });
}

document.addEventListener("keydown", (event) => {
  const step = { j: 1, k: -1 }[event.key];
  if (!step || event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, textarea, select"))
    return;
  const item = items[items.indexOf(document.activeElement.closest("[data-item]")) + step];
  if (item) {
    item.focus({ preventScroll: true });
    item.scrollIntoView();
    if (!item.classList.contains("read")) send(item);
  } else if (step > 0) {
    document.querySelector("main [rel=next]")?.click();
  }
});
