// Keeps unsaved text and files in this browser, a draft for each tab. A draft goes only once the server has taken it,
// which shows as a redirect from its form, so the page that a form leads to must load this module too.
import { replaceStaged, stagedIn } from "./staged.js";

const SENT = "waypost.sent";
const SETTINGS = ["kind", "format", "language", "tags"].flatMap((name) => [name, `initial-${name}`]);
// With `base` and `shown`, an old draft is merged or questioned like any other edit made on an old screen.
const FIELDS = ["title", "base", "shown", "reason", ...SETTINGS];
const ROLL_CALL_MILLISECONDS = 200;

const sent = JSON.parse(sessionStorage.getItem(SENT));
const isAnswer = sent?.from === document.referrer;
const wasTaken = isAnswer && performance.getEntriesByType("navigation")[0].redirectCount > 0;
if (wasTaken) localStorage.removeItem(sent.key);
sessionStorage.removeItem(SENT);

const read = (key) => JSON.parse(localStorage.getItem(key));

/** Resolves to the key of the newest draft of this subject that no open tab is writing. */
async function abandonedDraft(subject, tabs) {
  const keys = new Set(Object.keys(localStorage).filter((key) => key.split("\n")[0] === subject));
  if (!keys.size) return null;
  tabs.addEventListener("message", ({ data }) => keys.delete(data.writing));
  tabs.postMessage({ rollCall: true });
  await new Promise((resolve) => setTimeout(resolve, ROLL_CALL_MILLISECONDS));
  return [...keys].sort().at(-1);
}

export function keepDraft(editor, area) {
  const { form } = area;
  const address =
    form.getAttribute("action") ?? location.pathname + (new URLSearchParams(location.search).get("title") ?? "");
  const subject = `waypost.draft:${editor.dataset.writer}:${editor.dataset.page || address}`;
  const key = `${subject}\n${Date.now()}:${Math.random()}`;
  const tabs = new BroadcastChannel(subject);
  const fields = [area, ...FIELDS.map((name) => form.elements[name]).filter(Boolean)];
  const notice = editor.querySelector(".draft");
  let isUnsaved = false;

  // After a conflict, `data-draft` has the state that the text was written on. Only saving here accepts the new one.
  const values = () => ({
    ...Object.fromEntries(fields.map((field) => [field.name, field.dataset.draft ?? field.value])),
    staged: stagedIn(form),
  });
  const served = values();

  function fill(draft) {
    for (const field of fields) field.value = draft[field.name] ?? field.value;
    replaceStaged(form, draft.staged ?? []);
    area.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function save() {
    isUnsaved = true;
    localStorage.setItem(key, JSON.stringify(values()));
    sessionStorage.setItem(subject, key);
  }

  function takeOver(earlierKey) {
    const draft = read(earlierKey);
    if (!draft || isUnsaved) return;
    if ((draft[area.name] && draft[area.name] !== area.value) || draft.staged?.length) {
      fill(draft);
      notice.hidden = false;
    }
    localStorage.removeItem(earlierKey);
  }

  form.addEventListener("input", save);
  form.addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    isUnsaved = false;
    sessionStorage.setItem(SENT, JSON.stringify({ key, from: location.href.split("#")[0] }));
  });
  notice.querySelector("button").addEventListener("click", () => {
    fill(served);
    localStorage.removeItem(key);
    [isUnsaved, notice.hidden] = [false, true];
  });
  tabs.addEventListener("message", ({ data }) => data.rollCall && tabs.postMessage({ writing: key }));
  // A tab that was asleep missed the roll call, and may have had its draft taken over.
  document.addEventListener("visibilitychange", () => isUnsaved && save());

  const ownKey = sessionStorage.getItem(subject);
  if (isAnswer && !wasTaken) {
    save(); // The form came back with errors, or merged, and is newer than the draft.
    localStorage.removeItem(sent.key);
  } else if (read(ownKey)) {
    takeOver(ownKey);
  } else if (!wasTaken) {
    abandonedDraft(subject, tabs).then(takeOver);
  }
}
