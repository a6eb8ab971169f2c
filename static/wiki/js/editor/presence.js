// Says who else has the page open in the editor.

const RENEWAL_MILLISECONDS = 10_000;

export function showOthers(editor, area) {
  const notice = editor.querySelector(".presence");
  const body = (fields) =>
    new URLSearchParams({ ...fields, csrfmiddlewaretoken: area.form.elements.csrfmiddlewaretoken.value });

  async function attend() {
    const answer = await fetch(editor.dataset.presence, { method: "POST", body: body() })
      .then((response) => response.json())
      .catch(() => null);
    if (answer && answer.notice !== notice.textContent) notice.textContent = answer.notice;
  }

  attend();
  setInterval(attend, RENEWAL_MILLISECONDS);
  addEventListener("pagehide", () => navigator.sendBeacon(editor.dataset.presence, body({ leaving: "" })));
}
