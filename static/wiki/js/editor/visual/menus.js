// The lists that "[[", "@" and "/" open, and the dialog that makes a link.
import { OPEN_LINK, OPEN_MENTION, pagesLike, peopleLike } from "../completion.js";

const OPEN_MENU = /(?<=^|\s)\/([\p{L} ]{0,20})$/u;
const ADDRESS = /^(?:https?:\/\/|mailto:|\/|#)/i;
const BARE_HOST = /^www\.\S+$/i;

export function offerMenus(visual) {
  const { editor, tiptap, suggestions } = visual;
  const blocks = [...editor.querySelector(".block-menu").content.children];

  function beforeCaret() {
    const { $from, empty } = tiptap.state.selection;
    const isProse = empty && $from.parent.isTextblock && !$from.parent.type.spec.code && !tiptap.isActive("code");
    return isProse ? $from.parent.textBetween(0, $from.parentOffset, null, "\ufffc") : "";
  }

  function open(options, pattern, accept) {
    suggestions.open(tiptap.view.dom, options, tiptap.view.coordsAtPos(tiptap.state.selection.from), (option) => {
      const [typed] = beforeCaret().match(pattern) ?? [];
      if (!typed) return;
      const caret = tiptap.state.selection.from;
      tiptap.commands.deleteRange({ from: caret - typed.length, to: caret });
      accept(option.dataset);
    });
  }

  tiptap.on("update", async () => {
    const before = beforeCaret();
    const [link, mention, menu] = [OPEN_LINK, OPEN_MENTION, OPEN_MENU].map((pattern) => before.match(pattern));
    if (link) {
      const options = await pagesLike(editor, link[1]);
      const insert = ({ markup, title }) => tiptap.commands.insertContent(visual.reference(markup, title));
      if (before === beforeCaret()) open(options, OPEN_LINK, insert);
    } else if (mention) {
      const options = await peopleLike(editor, mention[1]);
      const insert = ({ markup }) => tiptap.commands.insertContent({ type: "text", text: markup });
      if (before === beforeCaret()) open(options, OPEN_MENTION, insert);
    } else if (menu && !menu[1].startsWith(" ")) {
      const wanted = menu[1].toLowerCase();
      const options = blocks.filter((block) => block.textContent.toLowerCase().includes(wanted));
      open(
        options.map((block) => document.importNode(block, true)),
        OPEN_MENU,
        ({ tool }) => visual.use(tool),
      );
    } else suggestions.close();
  });
  tiptap.on("selectionUpdate", ({ transaction }) => transaction.docChanged || suggestions.close());
  tiptap.on("blur", () => suggestions.close());
}

/** Ask where the selection, or the link at the caret, should lead. */
export function editLink(visual) {
  const { editor, tiptap } = visual;
  const dialog = editor.querySelector(".link-dialog");
  const input = dialog.querySelector("input");
  tiptap.commands.extendMarkRange("link");
  const { from, to, node } = tiptap.state.selection;
  const page = node?.attrs.markup?.match(/^\[\[([^|\]]*)(\|)?/);
  const words = page ? (page[2] ? node.attrs.label : "") : tiptap.state.doc.textBetween(from, to, " ");

  function apply(target) {
    const chain = tiptap.chain().focus();
    const href = BARE_HOST.test(target) ? `https://${target}` : target;
    const attrs = { href, label: null };
    if (!target) return page ? chain.insertContent({ type: "text", text: node.attrs.label }) : chain.unsetLink();
    if (!ADDRESS.test(href)) {
      const label = words && words !== target ? `|${words.replace(/[[\]|`]/g, "")}` : "";
      return chain.unsetLink().insertContent(visual.reference(`[[${target}${label}]]`));
    }
    if (from < to && !page) return chain.setMark("link", attrs);
    return chain.insertContent({ type: "text", text: words || href, marks: [{ type: "link", attrs }] });
  }

  function finish(choice) {
    dialog.close();
    if (choice) apply(choice === "apply" ? input.value.trim() : "").run();
    else tiptap.commands.focus();
  }

  dialog.onclick = ({ target }) => target.matches("button") && finish(target.value);
  input.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    finish("apply");
  };
  input.value = page?.[1] ?? tiptap.getAttributes("link").href ?? "";
  dialog.showModal();
}
