// Lists existing threads and pages under the title of a new one, while it is typed.
import { poll } from "./site.js";

const PAUSE_MS = 300;

const list = document.querySelector("[data-similar]");
const title = document.querySelector("main input[name=title]");
let timer;

async function update() {
  const asked = title.value;
  const response = await poll(`${list.dataset.similar}?${new URLSearchParams({ q: asked })}`);
  const html = response.ok ? await response.text() : "";
  if (asked !== title.value) return;
  list.innerHTML = html;
  list.hidden = !list.children.length;
}

title.after(list);
title.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(update, PAUSE_MS);
});
