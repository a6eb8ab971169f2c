// Markdown that takes effect as it is typed, beyond the headings, lists, quotations and emphasis that Tiptap knows.
import tiptap from "./library.js";

const { Extension, InputRule } = tiptap;

const rule = (find, change) =>
  new InputRule({ find, handler: ({ chain, range, match }) => void change(chain().deleteRange(range), match).run() });
const marked = (text, type, attrs) => ({ type: "text", text, marks: [{ type, attrs }] });

/** `reference` makes the node for a link or an embed from its markup. */
export const typingShortcuts = (reference) =>
  Extension.create({
    name: "typingShortcuts",
    addInputRules() {
      const { editor } = this;
      return [
        rule(/(?:\[\[[^[\]]+\]\]|\(\(resource[^()]+\)\))$/, (chain, [markup]) =>
          chain.insertContent(reference(markup)),
        ),
        rule(/\[([^[\]]+)\]\(([^\s()]+)\)$/, (chain, [, text, href]) =>
          chain.insertContent(marked(text, "link", { href })),
        ),
        rule(/(?<![\w$])\$[^\s$](?:[^$]*[^\s$])?\$$/, (chain, [formula]) =>
          chain.insertContent(marked(formula, "verbatim")),
        ),
        rule(/^\[([ xX]?)\] $/, (chain, [, tick]) =>
          (editor.isActive("listItem") ? chain : chain.toggleBulletList()).updateAttributes("listItem", {
            checked: Boolean(tick.trim()),
          }),
        ),
        rule(/^(?:\[!|:::|!!! )(note|tip|important|warning|caution)\]?\s$/i, (chain, [, kind]) =>
          (editor.isActive("blockquote") ? chain : chain.wrapIn("blockquote")).updateAttributes("blockquote", {
            callout: kind.toLowerCase(),
          }),
        ),
      ];
    },
  });
