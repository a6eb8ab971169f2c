// The reading view: j and k move between items, and its buttons work without leaving the page.

const items = [...document.querySelectorAll("[data-item]")];

async function send(item, button) {
  const form = button.form;
  const request = { method: "POST", body: new FormData(form, button), headers: { "X-Requested-With": "fetch" } };
  const response = await fetch(form.action, request).catch(() => null);
  if (response?.status !== 204) return;
  item.classList.add("read");
  if (button.name === "like") {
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
    if (!item.classList.contains("read")) send(item, item.querySelector("[name=read]"));
  } else if (step > 0) {
    document.querySelector("main [rel=next]")?.click();
  }
});
