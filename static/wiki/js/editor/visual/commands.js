// What each tool does in the visual editor, and when it shows as pressed.

const FIRST_DIAGRAM = "flowchart LR\n  A --> B";

const block = (type, text, attrs) => ({ type, attrs, content: [{ type: "text", text }] });
const isTask = (tiptap) => tiptap.isActive("listItem") && tiptap.getAttributes("listItem").checked !== null;

function toggleTasks(chain, tiptap) {
  const checked = isTask(tiptap) ? null : false;
  return (tiptap.isActive("listItem") ? chain : chain.toggleBulletList()).updateAttributes("listItem", { checked });
}

function formula(chain, { state }) {
  const { from, to } = state.selection;
  const text = state.doc.textBetween(from, to) || "x";
  const node = { type: "text", text: `$${text}$`, marks: [{ type: "verbatim" }] };
  return chain.insertContent(node).setTextSelection({ from: from + 1, to: from + 1 + text.length });
}

/** Each takes a chain of Tiptap's commands and the editor, and returns the chain. */
export const COMMANDS = {
  bold: (chain) => chain.toggleBold(),
  italic: (chain) => chain.toggleItalic(),
  code: (chain) => chain.toggleCode(),
  paragraph: (chain) => chain.setParagraph(),
  heading: (chain) => chain.toggleHeading({ level: 2 }),
  subheading: (chain) => chain.toggleHeading({ level: 3 }),
  list: (chain) => chain.toggleBulletList(),
  numbers: (chain) => chain.toggleOrderedList(),
  tasks: toggleTasks,
  indent: (chain) => chain.sinkListItem("listItem"),
  outdent: (chain) => chain.liftListItem("listItem"),
  quote: (chain) => chain.toggleBlockquote(),
  callout: (chain) => chain.toggleWrap("blockquote", { callout: "note" }),
  codeBlock: (chain) => chain.toggleCodeBlock(),
  maths: formula,
  diagram: (chain) => chain.insertContent(block("codeBlock", FIRST_DIAGRAM, { language: "mermaid" })),
  rule: (chain) => chain.setHorizontalRule(),
  table: (chain, tiptap) => (tiptap.isActive("table") ? chain : chain.insertTable({ rows: 3, cols: 3 })),
  addRow: (chain) => chain.addRowAfter(),
  addColumn: (chain) => chain.addColumnAfter(),
  deleteRow: (chain) => chain.deleteRow(),
  deleteColumn: (chain) => chain.deleteColumn(),
  deleteTable: (chain) => chain.deleteTable(),
};

const active = (name, attributes) => (tiptap) => tiptap.isActive(name, attributes);
const PRESSED = {
  bold: active("bold"),
  italic: active("italic"),
  code: active("code"),
  link: active("link"),
  heading: active("heading", { level: 2 }),
  subheading: active("heading", { level: 3 }),
  list: (tiptap) => tiptap.isActive("bulletList") && !isTask(tiptap),
  numbers: active("orderedList"),
  tasks: isTask,
  quote: active("blockquote", { callout: "" }),
  callout: active("blockquote", { callout: /./ }),
};

/** Keep the toolbars in step with the caret. */
export function followCaret(editor, tiptap) {
  tiptap.on("transaction", () => {
    for (const button of editor.querySelectorAll(".tools [data-tool]"))
      button.ariaPressed = PRESSED[button.dataset.tool]?.(tiptap) ?? null;
    for (const row of editor.querySelectorAll("[data-within]")) {
      const field = row.querySelector("[data-attribute]");
      row.hidden = !tiptap.isActive(row.dataset.within);
      if (field && field !== document.activeElement)
        field.value = tiptap.getAttributes(row.dataset.within)[field.dataset.attribute] ?? "";
    }
  });
  const context = editor.querySelector(".context");
  context.addEventListener("input", ({ target }) => {
    const node = target.closest("[data-within]").dataset.within;
    tiptap.commands.updateAttributes(node, { [target.dataset.attribute]: target.value.replaceAll("`", "") });
  });
  context.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    tiptap.commands.focus();
  });
}
