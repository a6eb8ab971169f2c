// Tests the source in place, so that the key stays in its field. After the first test, each change tests again.

const form = document.getElementById("source");
const trials = document.getElementById("trials");
let latest = 0;

async function test() {
  const turn = ++latest;
  const body = new FormData(form);
  body.set("test", "");
  trials.ariaBusy = "true";
  const response = await fetch(location.href, { method: "POST", body }).catch(() => null);
  const page = response?.ok && new DOMParser().parseFromString(await response.text(), "text/html");
  if (turn !== latest) return;
  trials.ariaBusy = "false";
  if (page) trials.replaceChildren(...page.getElementById("trials").children);
}

form.addEventListener("submit", (event) => {
  if (event.submitter?.name !== "test") return;
  event.preventDefault();
  test().then(() => trials.scrollIntoView({ block: "nearest" }));
});
form.querySelector("[aria-invalid]")?.focus(); // The form is several screens long.
form.addEventListener("change", () => latest && test());
