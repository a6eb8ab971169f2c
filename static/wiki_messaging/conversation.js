// New messages arrive, deleted ones go, and Enter sends, without leaving the page.
import { keepOutbox } from "./outbox.js";

const POLL_MILLISECONDS = 1500;
const AS_POLLING = { "X-Requested-With": "fetch" };
const log = document.getElementById("messages");
const composer = document.getElementById("composer");

async function fetchNew() {
  const last = () => log.lastElementChild?.dataset.id ?? 0;
  const asked = last();
  const shown = [...log.children];
  const query = new URLSearchParams({ first: shown[0]?.dataset.id ?? 0, count: shown.length });
  const response = await fetch(`${log.dataset.since}${asked}/?${query}`, { headers: AS_POLLING }).catch(() => null);
  if (response?.status !== 200 || response.redirected) return;
  if (response.headers.get("Content-Type") === "application/json") {
    const { kept } = await response.json();
    for (const message of shown) if (!kept.includes(Number(message.dataset.id))) message.remove();
    return fetchNew();
  }
  const html = await response.text();
  if (asked !== last()) return;
  const atEnd = innerHeight + scrollY > document.body.scrollHeight - 200;
  log.insertAdjacentHTML("beforeend", html);
  document.getElementById("act").elements.shown.value = last();
  if (atEnd) scrollTo(0, document.body.scrollHeight);
}

if (log.dataset.since) {
  scrollTo(0, document.body.scrollHeight);
  setInterval(() => document.hidden || fetchNew(), POLL_MILLISECONDS);
}

composer?.addEventListener("keydown", (event) => {
  if (event.target !== composer.text || event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  composer.requestSubmit();
});

if (composer) keepOutbox(composer, fetchNew);
