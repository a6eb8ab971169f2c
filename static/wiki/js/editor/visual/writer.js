// Writes a document as Markdown, changing only the lines of the blocks that were edited.
//
// The document is first listed as leaves, each with the lines that this module would write for it. A leaf for which
// those are the same as when the text was opened gets back the lines that its author wrote.
// wiki/markup/editing/blocks.py says what a leaf is.
import { longestRun, writeLine, writeLines } from "./inline-writer.js";

const ALIGNMENTS = { left: ":--", center: ":-:", right: "--:" };
const MARKER = /^( *)(\d*)(\S)( +)$/;

const isList = (node) => node.type.name.endsWith("List");
const isBlank = (node) => node.type.name === "paragraph" && !leavesOf(node)[0].lines[0];
const leaf = (node, lines) => ({ origin: node.attrs.origin, kind: node.type.name, gap: [], lines });

/** Put `first` before the first line, and `rest` before all others. */
function indented(leaves, first, rest) {
  const prefixed = (line, prefix) => (line ? prefix + line : prefix.trimEnd());
  return leaves.map((old, place) => ({
    ...old,
    gap: old.gap.map((line) => prefixed(line, rest)),
    lines: old.lines.map((line, number) => prefixed(line, place || number ? rest : first)),
  }));
}

const afterBlankLine = ([first, ...others]) => [{ ...first, gap: [""] }, ...others];

/** In a tight list, only a block that could not otherwise begin is set off by a blank line. */
function sequence(nodes, isTight = false) {
  const canInterrupt = (node) => node.type.name === "codeBlock" || (isList(node) && (node.attrs.start ?? 1) === 1);
  const follows = (node, place) => isTight && (canInterrupt(node) || nodes[place - 1].type.name === "codeBlock");
  return nodes.flatMap((node, place) =>
    !place || follows(node, place) ? leavesOf(node) : afterBlankLine(leavesOf(node)),
  );
}

/** An item keeps its own marker while it is in its own list. A new one follows the item before it. */
function markers(list) {
  const isOrdered = list.type.name === "orderedList";
  const own = list.children.map(({ attrs }) => {
    const parts = attrs.list === list.attrs.identity && attrs.marker?.match(MARKER);
    return parts && Boolean(parts[2]) === isOrdered ? parts.slice(1) : null;
  });
  const known = own.filter(Boolean);
  const step = known.length > 1 && known[0][1] === known[1][1] ? 0 : 1;
  let last = known[0] ?? ["", "", isOrdered ? "." : "-", " "];
  return own.map((parts, place) => {
    const [indent, number, sign, space] = parts ?? last;
    const counted = place === 0 ? list.attrs.start : parts ? number : Number(number) + step;
    last = [indent, isOrdered ? counted : "", sign, space];
    return last.join("");
  });
}

function listLeaves(list) {
  const { loose } = list.attrs;
  return markers(list).flatMap((marker, place) => {
    const item = list.child(place);
    const [first, ...others] = item.children;
    const box = { true: "[x] ", false: "[ ] " }[item.attrs.checked] ?? "";
    const content = indented(sequence([first, ...others.filter((node) => !isBlank(node))], !loose), box, "");
    const leaves = indented(content, marker, " ".repeat(marker.length));
    return loose && place ? afterBlankLine(leaves) : leaves;
  });
}

function quoteLeaves(quote) {
  const { callout } = quote.attrs;
  const filled = quote.children.filter((node) => !isBlank(node));
  const content = sequence(filled.length ? filled : [quote.firstChild]);
  return indented(callout ? [leaf(quote, [`[!${callout.toUpperCase()}]`]), ...content] : content, "> ", "> ");
}

function tableLeaves(table) {
  const line = (cells) => `| ${cells.join(" | ")} |`;
  // The server lifts links and embeds out before it looks for cells, so a "|" in one needs no escape.
  const escaped = (text) =>
    text.replace(/\[\[.*?\]\]|\(\(resource.*?\)\)|\\.|\|/g, (found) => (found === "|" ? "\\|" : found));
  return table.children.map((row, place) => {
    const cells = row.children.map((cell) => escaped(cell.children.map(writeLine).join("<br>")));
    const rule = row.children.map((cell) => ALIGNMENTS[cell.attrs.align] ?? "---");
    return leaf(row, place ? [line(cells)] : [line(cells), line(rule)]);
  });
}

function codeLeaves(code) {
  const { fence, language } = code.attrs;
  const enough = fence[0].repeat(Math.max(fence.length, longestRun(code.textContent, fence[0]) + 1));
  return [leaf(code, [enough + (language ?? ""), ...code.textContent.split("\n"), enough])];
}

const WRITERS = {
  paragraph: (node) => [leaf(node, writeLines(node))],
  heading: (node) => [
    leaf(node, [`${"#".repeat(node.attrs.level)} ${writeLine(node).replace(/ (#+)$/, " \\$1")}`.trimEnd()]),
  ],
  horizontalRule: (node) => [leaf(node, ["---"])],
  source: (node) => [leaf(node, node.textContent.split("\n"))],
  codeBlock: codeLeaves,
  blockquote: quoteLeaves,
  bulletList: listLeaves,
  orderedList: listLeaves,
  table: tableLeaves,
};
const written = new WeakMap(); // An edit makes new nodes only where it changes something.

function leavesOf(node) {
  if (!written.has(node)) written.set(node, WRITERS[node.type.name](node));
  return written.get(node);
}

function leavesOfDocument(doc) {
  const leaves = sequence(doc.children.filter((node) => !isBlank(node)));
  return leaves.map((own, place) => {
    const before = leaves[place - 1];
    const setting = JSON.stringify([before?.origin, before?.kind, own.kind, own.gap]);
    return { ...own, setting, text: own.lines.join("\n") };
  });
}

/** Return a function that writes later states of this document. `originals` and `tail` come with it from the server. */
export function writerFor(opened, { originals, tail }) {
  const asOpened = new Map(leavesOfDocument(opened).map((own) => [own.origin, own]));

  function linesOf(own) {
    const [then, original] = [asOpened.get(own.origin), originals[own.origin]];
    if (!original || !then) return [...own.gap, ...own.lines];
    const isInPlace = own.setting === then.setting;
    // Indented lines could be taken into a list that now comes before them.
    const mayStray = !isInPlace && /^\s/.test(original.lines[0]) && !/^\s/.test(own.text);
    const isUnchanged = own.text === then.text && !mayStray;
    return [...(isInPlace ? original.gap : own.gap), ...(isUnchanged ? original.lines : own.lines)];
  }

  const ending = originals.length ? tail : [];
  return (doc) =>
    (doc.eq(opened) && !originals.length ? tail : [...leavesOfDocument(doc).flatMap(linesOf), ...ending]).join("\n");
}
