// Keeps unsaved text in this browser. A draft goes only once the server has taken it, which shows as a redirect
// from its form, so the page that a form leads to must load this module too.

const SENT = "waypost.sent";
const FIELDS = ["title", "base", "reason", "format", "initial-format"]; // With `base`, an old draft is merged like any other edit.

const sent = JSON.parse(sessionStorage.getItem(SENT));
const isAnswer = sent?.from === document.referrer;
const wasTaken = isAnswer && performance.getEntriesByType("navigation")[0].redirectCount > 0;
if (wasTaken) localStorage.removeItem(sent.key);
sessionStorage.removeItem(SENT);

export function keepDraft(editor, area) {
  const { form } = area;
  const address =
    form.getAttribute("action") ?? location.pathname + (new URLSearchParams(location.search).get("title") ?? "");
  const key = `waypost.draft:${editor.dataset.writer}:${editor.dataset.page || address}`;
  const fields = [area, ...FIELDS.map((name) => form.elements[name]).filter(Boolean)];
  const notice = editor.querySelector(".draft");
  const values = () => Object.fromEntries(fields.map((field) => [field.name, field.value]));
  const fill = (draft) => fields.forEach((field) => (field.value = draft[field.name] ?? field.value));
  const save = () => localStorage.setItem(key, JSON.stringify(values()));
  const [served, draft] = [values(), JSON.parse(localStorage.getItem(key))];

  if (isAnswer && !wasTaken) {
    save(); // The form came back with errors, or merged, and is newer than the draft.
  } else if (draft?.[area.name] && draft[area.name] !== area.value) {
    fill(draft);
    notice.hidden = false;
  }
  notice.querySelector("button").addEventListener("click", () => {
    fill(served);
    area.dispatchEvent(new Event("input", { bubbles: true }));
    localStorage.removeItem(key);
    notice.hidden = true;
  });
  form.addEventListener("input", save);
  form.addEventListener("submit", () =>
    sessionStorage.setItem(SENT, JSON.stringify({ key, from: location.href.split("#")[0] })),
  );
}
