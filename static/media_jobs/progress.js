// Shows a file's description as soon as it has been looked up, without disturbing its player.
import { poll } from "../wiki/js/site.js";

const WAITING = "[data-describing]";
const section = document.querySelector(WAITING).closest("section");

async function check() {
  const response = document.hidden ? null : await poll(location.href).catch(() => null);
  const page = response?.ok && new DOMParser().parseFromString(await response.text(), "text/html");
  const settled = page && page.querySelector("[data-described]");
  if (settled) section.replaceWith(settled.closest("section"));
  else setTimeout(check, 2000);
}
setTimeout(check, 1000);
