// Follows the reader in the contents list, turns tabbed sections into tabs, and unfolds everything for print.

const READING_LINE = 120; // Pixels from the top of the window. The last heading above it is the one being read.

function followReader(contents) {
  const links = [...contents.querySelectorAll("a")];
  const headings = links.map((link) => document.getElementById(link.getAttribute("href").slice(1)));
  const isPassed = (heading) => heading?.offsetParent && heading.getBoundingClientRect().top < READING_LINE;

  function mark() {
    const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    const link = isAtEnd ? links.at(-1) : links[headings.findLastIndex(isPassed)];
    if (link?.ariaCurrent) return;
    for (const other of links) other.ariaCurrent = other === link ? "location" : null;
    if (link) contents.scrollTop = link.offsetTop - contents.clientHeight / 2;
  }

  addEventListener("scroll", mark, { passive: true });
  contents.addEventListener("click", ({ target }) => target.matches(":popover-open a") && contents.hidePopover());
  mark();
}

function makeTabs(group) {
  const panels = [...group.querySelectorAll(":scope > details:has(> summary)")];
  const buttons = panels.map((panel) =>
    Object.assign(document.createElement("button"), { textContent: panel.querySelector("summary").textContent }),
  );
  const strip = Object.assign(document.createElement("div"), { className: "tab-strip" });

  function show(chosen) {
    panels.forEach((panel, place) => {
      panel.open = place === chosen;
      buttons[place].ariaPressed = place === chosen;
    });
  }

  buttons.forEach((button, place) => button.addEventListener("click", () => show(place)));
  // The browser opens a panel by itself to show what was searched for.
  panels.forEach((panel, place) => panel.addEventListener("toggle", () => panel.open && show(place)));
  strip.append(...buttons);
  group.prepend(strip);
  show(0);
}

const contents = document.getElementById("page-contents");
if (contents) followReader(contents);
document.querySelectorAll(".waypost .reading .tabbed").forEach(makeTabs);

addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll(".waypost .prose details:not([open])");
  for (const details of folded) details.open = true;
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
});

for (const button of document.querySelectorAll(".waypost [data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}
