// What a document may hold: only what Markdown can say. The attributes are set by wiki/markup/editing.
import tiptap from "./library.js";

const { Extension, Mark, Node } = tiptap;

/** An attribute that says how the text was written. It is not shown, copied or passed to a new block. */
const unseen = (initial = null) => ({ default: initial, rendered: false, keepOnSplit: false });
const inData = (name, initial = "") => ({
  default: initial,
  parseHTML: (element) => element.dataset[name],
  renderHTML: (attributes) => (attributes[name] ? { [`data-${name}`]: attributes[name] } : {}),
});

const LEAVES = ["paragraph", "heading", "codeBlock", "horizontalRule", "source", "tableRow", "blockquote"];

const Spelling = Extension.create({
  name: "spelling",
  addGlobalAttributes: () => [
    { types: LEAVES, attributes: { origin: unseen() } },
    { types: ["bulletList", "orderedList"], attributes: { identity: unseen(), loose: unseen(false) } },
    { types: ["listItem"], attributes: { marker: unseen(), list: unseen() } },
    { types: ["codeBlock"], attributes: { fence: unseen("```") } },
    { types: ["bold", "italic", "strike"], attributes: { sign: unseen() } },
    { types: ["hardBreak"], attributes: { sign: unseen("\\") } },
    { types: ["link"], attributes: { label: unseen(), isInner: unseen(false) } },
  ],
});

/** A block that the editor cannot show. It is edited as it is written. */
const Source = Node.create({
  name: "source",
  group: "block",
  content: "text*",
  marks: "",
  code: true,
  defining: true,
  parseHTML: () => [{ tag: "pre.source", preserveWhitespace: "full", priority: 60 }],
  renderHTML: () => ["pre", { class: "source", spellcheck: "false" }, ["code", 0]],
});

/** Text that is written with no escapes: a formula, a tag or a footnote's number. */
const Verbatim = Mark.create({
  name: "verbatim",
  code: true,
  inclusive: false,
  parseHTML: () => [{ tag: "span.verbatim" }],
  renderHTML: () => ["span", { class: "verbatim", spellcheck: "false" }, 0],
});

/** A space at which the source starts a new line. */
const Wrap = Mark.create({ name: "wrap", inclusive: false, keepOnSplit: false, renderHTML: () => ["span", 0] });

/** A link to a page, or an embedded file. */
const Reference = Node.create({
  name: "reference",
  group: "inline",
  inline: true,
  atom: true,
  draggable: true,
  addAttributes: () => Object.fromEntries(["markup", "label", "picture", "kind"].map((name) => [name, inData(name)])),
  parseHTML: () => [{ tag: "span[data-markup]" }],
  renderText: ({ node }) => node.attrs.markup,
  renderHTML({ node, HTMLAttributes }) {
    const { markup, label, picture } = node.attrs;
    return [
      "span",
      { ...HTMLAttributes, title: markup },
      picture ? ["img", { src: picture, alt: label }] : label || markup,
    ];
  },
});

const Quote = tiptap.Blockquote.extend({
  addAttributes: () => ({
    callout: {
      default: "",
      parseHTML: (element) => element.className.match(/markdown-alert-(\w+)/)?.[1],
      renderHTML: ({ callout }) => (callout ? { class: `markdown-alert-${callout}` } : {}),
    },
  }),
});

/** Any item may be a task, as in Markdown. `checked` is null for one that is not. */
const Item = tiptap.ListItem.extend({
  addAttributes: () => ({
    checked: {
      default: null,
      parseHTML: (element) => ({ true: true, false: false })[element.dataset.checked],
      renderHTML: ({ checked }) => (checked === null ? {} : { "data-checked": String(checked) }),
    },
  }),
  addKeyboardShortcuts() {
    const { editor } = this;
    const next = () => ({ checked: editor.getAttributes("listItem").checked === null ? null : false });
    return { ...this.parent(), Enter: () => editor.commands.splitListItem("listItem", next()) };
  },
  addNodeView() {
    return ({ node, editor, getPos }) => {
      const dom = document.createElement("li");
      const contentDOM = dom.appendChild(document.createElement("div"));
      const isTask = node.attrs.checked !== null;
      const box = Object.assign(document.createElement("input"), { type: "checkbox", contentEditable: false });
      Object.assign(box, { checked: node.attrs.checked, ariaLabel: this.options.doneLabel });
      box.onchange = () => editor.view.dispatch(editor.state.tr.setNodeAttribute(getPos(), "checked", box.checked));
      if (isTask) dom.prepend(box);
      function update(changed) {
        box.checked = changed.attrs.checked;
        return changed.type === node.type && (changed.attrs.checked !== null) === isTask;
      }
      return { dom, contentDOM, update, stopEvent: (event) => event.target === box };
    };
  },
});

const cell = (base) =>
  base.extend({
    content: "paragraph+",
    addAttributes() {
      const renderHTML = ({ align }) => (align ? { class: `align-${align}` } : {});
      return { ...this.parent(), align: { default: null, renderHTML } };
    },
  });

export const schemaExtensions = (words) => [
  tiptap.Document,
  tiptap.Text,
  tiptap.Paragraph,
  tiptap.Heading,
  tiptap.HardBreak,
  tiptap.HorizontalRule,
  tiptap.BulletList,
  tiptap.OrderedList,
  Item.configure({ doneLabel: words.done }),
  Quote,
  tiptap.CodeBlock,
  Source,
  tiptap.Table.extend({ addNodeView: () => null }),
  tiptap.TableRow,
  cell(tiptap.TableHeader),
  cell(tiptap.TableCell),
  Reference,
  tiptap.Link.extend({ inclusive: false }).configure({ autolink: false }),
  tiptap.Bold,
  tiptap.Italic,
  tiptap.Strike,
  tiptap.Code.extend({ excludes: "verbatim" }),
  Verbatim,
  Wrap,
  Spelling,
];
