// The place in a file that is played or read. A member's is kept on the server, and a visitor's in their browser.

const SAVE_EVERY_MILLISECONDS = 10_000;
const VISITORS_END = 0.98;

const formOfFile = () => document.getElementById("place");
const isVisitor = "visitor" in formOfFile().dataset;
const keyOf = (form) => `waypost.place:${form.action}`;
let unsaved = null;

export function savedPosition() {
  const form = formOfFile();
  return Number(isVisitor ? localStorage.getItem(keyOf(form)) : form.dataset.position);
}

/** Only a place that has changed is sent, so a tab left open cannot undo what was played elsewhere. */
export function note(position, share) {
  unsaved = { form: formOfFile(), position, share: Math.min(Math.max(share, 0), 1) };
}

export async function save() {
  if (!unsaved) return;
  const place = unsaved;
  const { form, position, share } = place;
  unsaved = null;
  if (isVisitor) return localStorage.setItem(keyOf(form), share < VISITORS_END ? position : 0);
  const body = new URLSearchParams({ ...Object.fromEntries(new FormData(form)), position, share });
  await fetch(form.action, { method: "POST", body, keepalive: true }).catch(() => (unsaved ??= place));
}

setInterval(save, SAVE_EVERY_MILLISECONDS);
addEventListener("pagehide", save);
document.addEventListener("visibilitychange", save);
