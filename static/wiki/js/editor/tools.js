// The toolbar and its keys. A button from another app can have data-insert="text".

// What goes before and after the selection. A lone string starts each of its lines.
const MARKUP = {
  markdown: {
    bold: ["**", "**"],
    italic: ["*", "*"],
    heading: "## ",
    subheading: "### ",
    numbers: "1. ",
    tasks: "- [ ] ",
    callout: ["> [!NOTE]\n> ", ""],
    link: ["[[", "]]"],
    list: "- ",
    quote: "> ",
    code: ["`", "`"],
    codeBlock: ["```\n", "\n```"],
    maths: ["$", "$"],
    table: ["\n\n| ", " |   |\n|---|---|\n|   |   |\n"],
  },
  wikitext: {
    bold: ["'''", "'''"],
    italic: ["''", "''"],
    heading: ["\n==", "==\n"],
    subheading: ["\n===", "===\n"],
    numbers: "# ",
    tasks: "* ☐ ",
    callout: ["<blockquote>", "</blockquote>"],
    link: ["[[", "]]"],
    list: "* ",
    quote: ["<blockquote>", "</blockquote>"],
    code: ["<nowiki>", "</nowiki>"],
    codeBlock: ["<nowiki>\n", "\n</nowiki>"],
    maths: ["`", "`"],
    table: ['\n{| class="wikitable"\n! ', " !! \n|-\n|  || \n|}\n"],
  },
};
const KEYS = { b: "bold", i: "italic", k: "link" };

export const formatOf = (area) => area.form.elements.format?.value || "markdown";

/** Replace a stretch of the text, by default the selection, in a way that can be undone. */
export function write(area, text, start = area.selectionStart, end = area.selectionEnd) {
  area.focus();
  area.setSelectionRange(start, end);
  document.execCommand("insertText", false, text);
}

/** Offer a request to the visual editor, and say whether it has taken it. */
const isTaken = (area, request, detail) =>
  !area.dispatchEvent(new CustomEvent(`editor:${request}`, { detail, cancelable: true }));

/** Put Markdown at the caret, in whichever editor is showing. */
export function insert(area, text) {
  if (!isTaken(area, "insert", text)) write(area, text, area.selectionEnd);
}

function use(area, tool) {
  if (isTaken(area, "tool", tool)) return;
  const { selectionStart: start, selectionEnd: end, value } = area;
  const selected = value.slice(start, end);
  const markup = MARKUP[formatOf(area)][tool === "code" && selected.includes("\n") ? "codeBlock" : tool];
  if (typeof markup === "string") {
    const lineStart = value.slice(0, start).lastIndexOf("\n") + 1;
    return write(area, value.slice(lineStart, end).replace(/^/gm, markup), lineStart, end);
  }
  const words = selected.trimEnd();
  write(area, markup[0] + words + markup[1] + selected.slice(words.length));
  area.setSelectionRange(start + markup[0].length, start + markup[0].length + words.length);
}

export function offerTools(editor, area) {
  const bar = editor.querySelector(".toolbars");
  editor.querySelector(".tools").hidden = false;
  // The caret stays in the text, and a phone's keyboard stays open.
  bar.addEventListener("mousedown", (event) => event.target.closest("[data-tool]") && event.preventDefault());
  bar.addEventListener("click", (event) => {
    const { tool, insert: text } = event.target.closest("button")?.dataset ?? {};
    if (tool) use(area, tool);
    if (text) insert(area, text);
  });
  area.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !(event.key in KEYS || event.key === "Enter")) return;
    event.preventDefault();
    if (event.key === "Enter") area.form.requestSubmit();
    else use(area, KEYS[event.key]);
  });
}
