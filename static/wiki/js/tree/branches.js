// Unfolds and redraws the tree. The server writes every list.
import { announceFailure, poll } from "../site.js";

export const itemOf = (tree, id) => tree.querySelector(`[data-page="${id}"]`);

async function fetchList(tree, query) {
  const response = await poll(`${tree.dataset.address}branch/?${new URLSearchParams(query)}`).catch(() => null);
  if (!response?.ok || response.redirected) return announceFailure(response);
  return document.createRange().createContextualFragment((await response.json()).html).firstChild;
}

export async function toggle(tree, item) {
  const button = item.querySelector(":scope > button");
  const opens = button.ariaExpanded === "false";
  const list = opens && (await fetchList(tree, { under: item.dataset.page }));
  item.querySelector(":scope > ul")?.remove();
  if (list) item.append(list);
  button.ariaExpanded = Boolean(list);
}

/** Show the tree as it now stands around a page, with the branches that were open still open. */
export async function redraw(tree, id) {
  const pageOf = (element) => element.parentElement.dataset.page;
  const open = [...tree.querySelectorAll("[aria-expanded=true]")].map(pageOf);
  const current = [...tree.querySelectorAll("[aria-current]")].map(pageOf);
  const list = await fetchList(tree, { around: id });
  if (!list) return;
  list.querySelector("[aria-current]").removeAttribute("aria-current");
  for (const page of open) {
    const item = itemOf(list, page);
    if (item?.querySelector(":scope > [aria-expanded=false]")) await toggle(tree, item);
  }
  itemOf(list, current[0])?.firstChild.setAttribute("aria-current", "page");
  tree.querySelector("ul").replaceWith(list);
}
