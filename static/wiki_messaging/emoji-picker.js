const COLUMNS = 8;
const MOST_RECENT = 32;
const TONES = ["✋", "✋🏻", "✋🏼", "✋🏽", "✋🏾", "✋🏿"];
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -COLUMNS, ArrowDown: COLUMNS };

let loaded;
const recent = () => JSON.parse(localStorage.waypostRecentEmoji ?? "[]");

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

async function load(url) {
  const sheet = make("link", { rel: "stylesheet", href: new URL("emoji-picker.css", import.meta.url) });
  const styled = new Promise((resolve) => (sheet.onload = sheet.onerror = resolve));
  document.head.append(sheet);
  const [response] = await Promise.all([fetch(url), styled]);
  return response.json();
}

/** Let the person choose an emoji, and type it into the text box of the button's form. */
export async function open(button) {
  const words = button.dataset;
  const categories = await (loaded ??= load(words.emoji));
  const all = Object.values(categories).flat();
  const used = recent()
    .map((base) => all.find(([char]) => char === base))
    .filter(Boolean);
  const shelves = Object.entries({ ...(used.length && { [words.recent]: used }), ...categories });
  let shelf = 0;

  const search = make("input", { type: "search", placeholder: words.search, ariaLabel: words.search, oninput: draw });
  const tone = make("select", { ariaLabel: words.tone, onchange: draw }, ...TONES.map((hand) => new Option(hand)));
  tone.selectedIndex = localStorage.waypostSkinTone ?? 0;
  const tabs = shelves.map(([name, rows], place) =>
    make("button", { title: name, ariaLabel: name, onclick: () => turnTo(place) }, rows === used ? "🕘" : rows[0][0]),
  );
  const grid = make("div", { className: "emoji-grid", onkeydown: move });
  grid.dataset.none = words.none;
  const body = make("div", {}, make("header", {}, search, tone), make("nav", {}, ...tabs), grid);
  const dialog = make("dialog", { className: "emoji-picker", ariaLabel: button.ariaLabel }, body);

  function turnTo(place) {
    [shelf, search.value] = [place, ""];
    draw();
  }

  function draw() {
    const asked = search.value
      .toLowerCase()
      .split(/[\s:]+/)
      .filter(Boolean);
    const exact = ([, , names]) => names.split(" ").includes(asked.join("_"));
    const found = all.filter(([, name, names, , keywords]) =>
      asked.every((word) => `${name} ${names} ${keywords}`.includes(word)),
    );
    const rows = asked.length ? found.sort((a, b) => exact(b) - exact(a)) : shelves[shelf][1];
    localStorage.waypostSkinTone = tone.selectedIndex;
    tabs.forEach((tab, place) => (tab.ariaPressed = !asked.length && place === shelf));
    grid.replaceChildren(
      ...rows.map(([base, name, , tones], place) => {
        const char = tones[tone.selectedIndex - 1] ?? base;
        const onclick = () => choose(base, char);
        return make("button", { title: name, ariaLabel: name, tabIndex: place ? -1 : 0, onclick }, char);
      }),
    );
    grid.scrollTop = 0;
  }

  function move(event) {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    const place = [...grid.children].indexOf(event.target) + STEPS[event.key];
    (place < 0 ? search : grid.children[place])?.focus();
  }

  function choose(base, char) {
    localStorage.waypostRecentEmoji = JSON.stringify([...new Set([base, ...recent()])].slice(0, MOST_RECENT));
    dialog.close();
    const box = button.form.querySelector("textarea");
    // The visual editor takes the request, if it is showing.
    if (!box.dispatchEvent(new CustomEvent("editor:insert", { detail: char, cancelable: true }))) return;
    box.setRangeText(char, box.selectionStart, box.selectionEnd, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
    box.focus();
  }

  search.onkeydown = (event) => {
    if (event.key === "ArrowDown") grid.firstChild?.focus();
    else if (event.key === "Enter") grid.firstChild?.click();
    else return;
    event.preventDefault();
  };
  dialog.onclick = (event) => event.target === dialog && dialog.close();
  dialog.onclose = () => dialog.remove();
  draw();
  button.closest(".waypost").append(dialog);
  dialog.showModal();
}
