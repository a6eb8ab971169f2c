// The visual editor. It reads the text area through the server, and writes every change straight back to it.
import { stagedIn } from "../staged.js";
import { COMMANDS, followCaret } from "./commands.js";
import library from "./library.js";
import { editLink, offerMenus } from "./menus.js";
import { paste } from "./pasting.js";
import { schemaExtensions } from "./schema.js";
import { typingShortcuts } from "./shortcuts.js";
import { writerFor } from "./writer.js";

const { EditorState } = library.pm.state;

/** Nodes that come from another text have no lines in this one. */
const withoutOrigins = (nodes) =>
  JSON.parse(JSON.stringify(nodes, (key, value) => (["origin", "marker"].includes(key) ? null : value)));

export class VisualEditor {
  #write = null;
  #text = null; // The text that the document stands for.

  constructor({ editor, area, uploads, suggestions }) {
    Object.assign(this, { editor, area, uploads, suggestions });
    const label = area.labels[0]?.textContent.trim() ?? "";
    this.tiptap = new library.Editor({
      element: editor.querySelector(".visual"),
      injectCSS: false,
      enablePasteRules: false,
      extensions: [
        ...schemaExtensions(editor.dataset),
        typingShortcuts((markup) => this.reference(markup)),
        library.History,
        library.Dropcursor,
        library.Gapcursor,
        library.TrailingNode, // There is always somewhere to type after a last table or block of source.
        library.Placeholder.configure({ placeholder: editor.dataset.placeholder }),
      ],
      editorProps: {
        attributes: { class: "prose", dir: "auto", role: "textbox", "aria-multiline": "true", "aria-label": label },
        scrollMargin: 110,
        scrollThreshold: 110,
        handleKeyDown: (_view, event) => this.#press(event),
        handleDoubleClickOn: (_view, _position, node) => node.attrs.markup?.startsWith("[[") && this.use("link"),
        handleDOMEvents: { paste: (_view, event) => this.#paste(event) },
      },
      onUpdate: () => this.#save(),
    });
    followCaret(editor, this.tiptap);
    offerMenus(this);
    this.#takeOver("tool", (tool) => this.use(tool));
    this.#takeOver("insert", (text) => this.insert({ text }, text));
  }

  /** While the text area is hidden, do what it is asked to. */
  #takeOver(request, act) {
    this.area.addEventListener(`editor:${request}`, (event) => {
      if (!this.area.hidden) return;
      event.preventDefault();
      act(event.detail);
    });
  }

  get isCurrent() {
    return this.#text === this.area.value;
  }

  focus() {
    this.tiptap.view.focus();
  }

  /** Show what the text area holds. It throws if that text would not come back byte for byte. */
  async load() {
    while (!this.isCurrent) {
      const text = this.area.value;
      const reading = await this.#read({ text });
      if (text !== this.area.value) continue;
      const doc = this.tiptap.schema.nodeFromJSON(reading.document);
      const write = writerFor(doc, reading);
      doc.check();
      if (write(doc) !== text) throw new Error("The text would change.");
      // What was added to the end, such as a quotation, is followed by the caret.
      const isLonger = this.#text !== null && text.startsWith(this.#text);
      [this.#text, this.#write] = [text, write];
      this.tiptap.view.updateState(EditorState.create({ doc, plugins: this.tiptap.state.plugins }));
      // This adds the trailing paragraph now. Added at the first click, it would cost that click its caret in Firefox.
      this.tiptap.view.dispatch(this.tiptap.state.tr.setMeta("addToHistory", false));
      if (isLonger) this.tiptap.commands.setTextSelection(this.tiptap.state.doc.content.size);
    }
  }

  async #read(fields) {
    const { form } = this.area;
    const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value });
    for (const { token } of stagedIn(form)) body.append("staged", token);
    const response = await fetch(this.editor.dataset.document, { method: "POST", body });
    if (!response.ok) throw new Error(response.statusText);
    return response.json();
  }

  #save() {
    const text = this.#write(this.tiptap.state.doc);
    if (!this.isCurrent || text === this.#text) return;
    this.area.value = this.#text = text;
    this.area.dispatchEvent(new Event("input", { bubbles: true }));
  }

  #press(event) {
    if (!event.ctrlKey && !event.metaKey) {
      event.stopPropagation(); // The site's own keys, such as "/" for search, are letters here.
      return this.suggestions.press(event);
    }
    if (event.key === "Enter") this.area.form.requestSubmit();
    else if (event.key === "k") this.use("link");
    else return false;
    return true;
  }

  #paste(event) {
    if (this.uploads.take(event, event.clipboardData) || paste(this, event.clipboardData)) event.preventDefault();
    return event.defaultPrevented;
  }

  use(tool) {
    if (tool === "link") editLink(this);
    else if (tool === "attach") this.editor.querySelector("[data-attach]")?.click();
    else COMMANDS[tool](this.tiptap.chain().focus(), this.tiptap).run();
  }

  /** Return the node for a link or embed. What it leads to is filled in once the server has said. */
  reference(markup, label = markup.slice(2, -2).split("|").at(-1)) {
    const fillIn = ({ document }) => {
      const attributes = document.content[0].content[0].attrs;
      const { tr, doc } = this.tiptap.state;
      doc.descendants((node, position) => {
        if (attributes?.markup && node.attrs.markup === markup) tr.setNodeMarkup(position, null, attributes);
      });
      this.tiptap.view.dispatch(tr.setMeta("addToHistory", false));
    };
    this.#read({ text: markup }).then(fillIn, () => {});
    return { type: "reference", attrs: { markup, label, kind: "found" } };
  }

  /**
   * Put Markdown `{text}` or `{html}`, or a promise of one, where the selection is now, even if typing goes on.
   * If the server cannot read it, `plain` goes there.
   */
  insert(fields, plain) {
    const { tiptap } = this;
    let { from, to } = tiptap.state.selection;
    const follow = ({ transaction: { mapping } }) => ([from, to] = [mapping.map(from, -1), mapping.map(to, -1)]);
    const asParagraphs = () =>
      plain
        .trim()
        .split(/\n+/)
        .filter(Boolean)
        .map((text) => ({ type: "paragraph", content: [{ type: "text", text }] }));
    tiptap.on("transaction", follow);
    const inserting = Promise.resolve(fields)
      .then((given) => this.#read(given))
      .then(({ document }) => withoutOrigins(document.content), asParagraphs)
      .then((nodes) => {
        tiptap.off("transaction", follow);
        const { selection } = tiptap.state;
        const isOneLine = nodes.length === 1 && nodes[0].type === "paragraph";
        const options = { updateSelection: selection.from === from && selection.to === to };
        tiptap
          .chain()
          .focus()
          .insertContentAt({ from, to }, isOneLine ? nodes[0].content : nodes, options)
          .run();
      });
    this.uploads.waitFor(inserting);
  }
}
