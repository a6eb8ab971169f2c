// Goes on to the next episode or track without leaving the page, so that full screen and leave to play sound last.

/** Surround `kept` with all that surrounds its counterpart in another document, up to the page's main part. */
function transplant(kept, counterpart) {
  for (; !kept.matches("main"); kept = kept.parentElement, counterpart = counterpart.parentElement) {
    const siblings = [...counterpart.parentElement.children];
    const place = siblings.indexOf(counterpart);
    for (const sibling of [...kept.parentElement.children]) if (sibling !== kept) sibling.remove();
    kept.before(...siblings.slice(0, place));
    kept.after(...siblings.slice(place + 1));
  }
}

/** Show the page at `url` around this player. Resolves to false if the browser is being sent there instead. */
export async function goOn(player, url) {
  const response = await fetch(url).catch(() => null);
  const page = response?.ok && new DOMParser().parseFromString(await response.text(), "text/html");
  const counterpart = page && page.querySelector(`.waypost ${player.localName}.viewer`);
  if (!counterpart) {
    location.assign(`${url}#play`);
    return false;
  }
  history.replaceState(null, "", url);
  document.title = page.title;
  transplant(player, counterpart);
  player.replaceChildren(...counterpart.children);
  player.src = counterpart.getAttribute("src");
  return true;
}
