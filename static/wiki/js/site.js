// Behaviour that every page shares. All of it is optional: pages work without scripts.

/** Fetch a URL as polling, which the server does not count as a view. */
export function poll(url) {
  return fetch(url, { headers: { "X-Requested-With": "fetch" } });
}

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
