// Messages leave the composer at once and wait here, in order, until the server has them. Each has a key, so that
// sending it again is harmless. They and the draft outlive a reload of this tab.

const TIMEOUT_MILLISECONDS = 20_000;

function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function keepOutbox(composer, onSent) {
  const outbox = document.getElementById("outbox");
  const place = `waypost.outbox:${outbox.dataset.writer}:${location.pathname}`;
  const stored = JSON.parse(sessionStorage.getItem(place)) ?? { draft: "", unsent: [] };
  const unsent = new Set();
  const store = () =>
    sessionStorage.setItem(place, JSON.stringify({ draft: composer.text.value, unsent: [...unsent] }));
  let queue = Promise.resolve();

  /** Resolves to the reason that it was not sent, or to nothing. */
  async function post(message) {
    const body = new URLSearchParams({ ...message, csrfmiddlewaretoken: composer.csrfmiddlewaretoken.value });
    const headers = { "X-Requested-With": "fetch" };
    const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
    const response = await fetch(location.pathname, { method: "POST", body, headers, signal }).catch(() => null);
    if (!response) return outbox.dataset.offline;
    if (response.status === 204) return "";
    const answer = await response.json().catch(() => null);
    return answer?.error ?? outbox.dataset.refused;
  }

  function add(message) {
    const bubble = document.getElementById("unsent").content.firstElementChild.cloneNode(true);
    const problem = bubble.querySelector(".problem");

    function remove() {
      bubble.remove();
      unsent.delete(message);
      store();
    }

    function send() {
      bubble.classList.remove("failed");
      problem.textContent = "";
      queue = queue.then(async () => {
        problem.textContent = await post(message);
        if (problem.textContent) return bubble.classList.add("failed");
        remove();
        onSent();
      });
    }

    bubble.querySelector("p").textContent = message.text;
    bubble.querySelector("[data-retry]").addEventListener("click", send);
    bubble.querySelector("[data-edit]").addEventListener("click", () => {
      composer.text.value = [message.text, composer.text.value].filter(Boolean).join("\n");
      composer.text.focus();
      remove();
    });
    unsent.add(message);
    outbox.append(bubble);
    send();
  }

  composer.text.value ||= stored.draft;
  stored.unsent.forEach(add);
  composer.addEventListener("input", store);
  composer.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!composer.text.value.trim()) return;
    add({ text: composer.text.value, key: newKey() });
    composer.text.value = "";
    store();
    composer.scrollIntoView({ block: "nearest" });
  });
}
