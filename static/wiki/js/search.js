// Suggestions under the search box, and "/" to reach it.
import { poll } from "./site.js";

const list = document.getElementById("suggestions");
const input = list.previousElementSibling;
let timer;

function show(html) {
  list.innerHTML = html;
  list.hidden = !list.children.length;
  input.ariaExpanded = !list.hidden;
  input.removeAttribute("aria-activedescendant");
}

input.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(async () => {
    const asked = input.value;
    const response = await poll(`${list.dataset.url}?${new URLSearchParams({ q: asked })}`);
    const html = response.ok ? await response.text() : "";
    if (asked === input.value) show(html);
  }, 120);
});

input.addEventListener("keydown", (event) => {
  const options = [...list.children];
  const current = list.querySelector("[aria-selected=true]");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && options.length) {
    const next = options.at(((current ? options.indexOf(current) : Math.min(-step, 0)) + step) % options.length);
    for (const option of options) option.ariaSelected = option === next;
    input.setAttribute("aria-activedescendant", next.id);
  } else if (event.key === "Enter" && current) current.click();
  else if (event.key === "Escape" && options.length) show("");
  else return;
  event.preventDefault();
});

list.addEventListener("mousedown", (event) => event.preventDefault());
input.addEventListener("blur", () => show(""));

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input, textarea, select")) return;
  event.preventDefault();
  input.focus();
});
