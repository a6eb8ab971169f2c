// What is pasted from another program goes to the server, which makes Markdown of it. Its pictures are uploaded first.

const PICTURE = /<img\b(?:[^>"']|"[^"]*"|'[^']*')*>/gi;
const INLINE_DATA = /\bsrc=["']data:(image\/[\w+-]+);base64,([^"']*)/i;
const ON_DISK = /\bsrc=["']?file:/i;
// Word's HTML names files on the writer's disk. The same pictures are in its RTF, in the same order.
const RTF_PICTURE = /\\(png|jpeg)blip(?:\\[a-z]+-?\d* ?|\{[^{}]*\}|\s)*([0-9a-f\s]{32,})\}/g;
const LONE_ADDRESS = /^https?:\/\/\S+$/;

const pictureFile = (bytes, type) => new File([bytes], `image.${type.match(/\/(\w+)/)[1]}`, { type });
const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
const fromHex = (text) => Uint8Array.from(text.match(/[0-9a-f]{2}/g), (pair) => parseInt(pair, 16));

async function withUploadedPictures(html, rtf, uploads) {
  const fromWord = [...rtf.matchAll(RTF_PICTURE)].map(([, kind, hex]) => pictureFile(fromHex(hex), `image/${kind}`));
  const tags = [];
  for (const [tag] of html.matchAll(PICTURE)) {
    const data = tag.match(INLINE_DATA);
    const file = data ? pictureFile(fromBase64(data[2]), data[1]) : ON_DISK.test(tag) && fromWord.shift();
    const markup = file && (await uploads.send(file));
    tags.push(markup ? `<img data-markup="${markup.replaceAll('"', "&quot;")}">` : data ? "" : tag);
  }
  return html.replace(PICTURE, () => tags.shift());
}

/** Take over a paste, unless ProseMirror should handle it. Returns whether it did. */
export function paste(visual, clipboard) {
  const { tiptap, uploads } = visual;
  const [html, text, rtf] = ["text/html", "text/plain", "text/rtf"].map((type) => clipboard.getData(type));
  const isCode = tiptap.state.selection.$from.parent.type.spec.code || tiptap.isActive("code");
  if (isCode || html.includes("data-pm-slice") || LONE_ADDRESS.test(text.trim()) || !(html || text)) return false;
  // A code editor's HTML is only its colours.
  if (!html || clipboard.types.includes("vscode-editor-data")) {
    if (/[\n*_`[(#]/.test(text)) visual.insert({ text }, text);
    else tiptap.commands.command(({ tr }) => Boolean(tr.insertText(text)));
  } else
    visual.insert(
      withUploadedPictures(html, rtf, uploads).then((whole) => ({ html: whole })),
      text,
    );
  return true;
}
