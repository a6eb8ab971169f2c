// Shows the outlook for a new thread whenever its author pauses.
const PAUSE_MS = 1200;

const status = document.querySelector("[data-outlook]");
const form = document.querySelector("main [name=title]").form;
let timer;

async function update() {
  const body = new URLSearchParams();
  for (const name of ["csrfmiddlewaretoken", "title", "text"]) body.set(name, form.elements[name].value);
  const isWritten = body.get("title").trim() && body.get("text").trim();
  const response = isWritten && (await fetch(status.dataset.outlook, { method: "POST", body }).catch(() => null));
  status.textContent = response?.ok && !response.redirected ? (await response.json()).outlook : "";
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(update, PAUSE_MS);
});
