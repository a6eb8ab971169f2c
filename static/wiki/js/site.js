// Behaviour that every page shares. All of it is optional: pages work without scripts.

/** Fetch a URL as polling, which the server does not count as a view. */
export function poll(url) {
  return fetch(url, { headers: { "X-Requested-With": "fetch" } });
}

const notices = document.getElementById("notices");
const SCROLL_TO_DISMISS = 200;

// Notices follow the reader until they scroll on, and then stay behind at the top of the page.
function followForNow() {
  notices.style.position = "";
  const start = scrollY;
  const release = () => {
    if (Math.abs(scrollY - start) < SCROLL_TO_DISMISS) return;
    notices.style.position = "static";
    removeEventListener("scroll", release);
  };
  addEventListener("scroll", release);
}
for (const move of ["wheel", "touchmove", "keydown"]) addEventListener(move, followForNow, { once: true });

/** Show a notice in place of any earlier one. */
export function announce(text, level = "") {
  notices.replaceChildren(
    Object.assign(document.createElement("p"), { className: `notice ${level}`, textContent: text }),
  );
  followForNow();
}

/** Say why a write made by script failed. `response` is null if the server was not reached. */
export function announceFailure(response) {
  const { offline, signedOut, refused } = notices.dataset;
  if (!response) announce(offline, "error");
  else announce(response.redirected ? signedOut : refused, "error");
}

// A refused form may be far down its page.
document.querySelector(".waypost form :is(.notice.error, .errorlist)")?.scrollIntoView({ block: "center" });

// An element with an id and data-refresh="seconds" is kept current until the server drops that attribute.
function refreshLater(element) {
  setTimeout(async () => {
    const response = document.hidden ? null : await poll(location.href).catch(() => null);
    const page = response?.ok && new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page ? page.getElementById(element.id) : element;
    if (!fresh) return;
    if (fresh.innerHTML !== element.innerHTML) element.innerHTML = fresh.innerHTML;
    if (fresh.dataset.refresh) refreshLater(element);
  }, element.dataset.refresh * 1000);
}
document.querySelectorAll(".waypost [data-refresh]").forEach(refreshLater);

// On a narrow screen, the current tab may be past the end of its strip.
for (const tab of document.querySelectorAll(".waypost .tabs [aria-current=page]")) {
  tab.parentElement.scrollLeft = tab.offsetLeft - tab.parentElement.clientWidth / 2;
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".waypost .menu[open]")) menu.open = menu.contains(except);
}
document.addEventListener("click", (event) => closeMenus(event.target));
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));

// A second click on a form that is on its way sends nothing. The wait ends, as a download leaves the page in place.
const PATIENCE_MILLISECONDS = 15_000;
let sent = null;
for (const change of ["input", "pageshow"]) addEventListener(change, () => (sent = null));

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  const control = event.submitter ?? event.target;
  const isRepeat = sent?.control === control && event.timeStamp - sent.at < PATIENCE_MILLISECONDS;
  const question = control.dataset.confirm;
  if (isRepeat || (question && !confirm(question))) event.preventDefault();
  else sent = { control, at: event.timeStamp };
});
