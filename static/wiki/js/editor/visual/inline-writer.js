// Writes the text of one block as Markdown.

const STYLES = { bold: ["**", "strong"], italic: ["*", "em"], strike: ["~~", "del"] };
const WORD = /[\p{L}\p{N}]/u;
const PUNCTUATION = /[\p{P}\p{S}]/u;
const ALWAYS_SPECIAL = [
  /\\(?=[!-/:-@[-`{-~]|$)|`/,
  /(?<! )\*|\*(?! )/,
  /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u,
  /<(?=[a-zA-Z/!?])|&(?=#?\w+;)/,
  /\[(?=[[^]|[^\]]*(?:\][([:]|$))|(?<=\[)\[/,
];
// At the start of a line, each of these would begin a block.
const BLOCK_START = /^(?:#{1,6}(?= |$)|>|[-+*](?= |$)|[-=]+ *$|~~~|!!!|\?\?\?|=== |:::|\[[ xX]\] |\[!|\|? *:?-+:? *\|)/;
const NUMBER_START = /^(\d+)([.)](?: |$))/;

const has = (node, name) => node.marks.some((mark) => mark.type.name === name);
const encloses = (mark) => mark.type.name === "link" || mark.type.name in STYLES;
export const longestRun = (text, sign) =>
  (text.match(new RegExp(`${sign}+`, "g")) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);

function codeSpan(text) {
  const ticks = "`".repeat(longestRun(text, "`") + 1);
  const padding = /^`|`$|^ .*\S.* $/.test(text) ? " " : "";
  return ticks + padding + text + padding + ticks;
}

function link({ href, title, label }, text) {
  if (label) return label === text ? `[${text}][]` : `[${text}][${label}]`;
  const isPlain = /^(?:[^\s<>()\\]|\([^\s<>()\\]*\))*$/.test(href);
  const address = isPlain ? href : `<${href.replace(/[<>\\]/g, "\\$&")}>`;
  return `[${text}](${address}${title ? ` "${title.replace(/["\\]/g, "\\$&")}"` : ""})`;
}

/** Markdown's signs do not work next to some characters. HTML's tags always do. */
function styled(mark, text, before, after) {
  const [usual, tag] = STYLES[mark.type.name];
  const [, lead, words, trail] = text.match(/^((?:\\\n|\s)*)([^]*?)((?:\\\n|\s)*)$/);
  if (!words) return text;
  const [touchesBefore, touchesAfter] = [!lead && WORD.test(before), !trail && WORD.test(after)];
  if ((touchesBefore && PUNCTUATION.test(words[0])) || (touchesAfter && PUNCTUATION.test(words.at(-1))))
    return `${lead}<${tag}>${words}</${tag}>${trail}`;
  const sign = touchesBefore || touchesAfter ? usual : (mark.attrs.sign ?? usual);
  return lead + sign + words + sign + trail;
}

class InlineWriter {
  constructor(block, isOneLine) {
    this.isOneLine = isOneLine;
    const text = block.textContent;
    const paired = [/\$\S(?:[^$]*\S)?\$/.test(text) && /\$/, /~[^~]*\S~|~\S~/.test(text) && /~/].filter(Boolean);
    this.special = new RegExp([...ALWAYS_SPECIAL, ...paired].map((pattern) => pattern.source).join("|"), "gu");
  }

  /** Write nodes that are already inside the marks `open`. Of a node's other marks, the longest goes outermost. */
  write(nodes, open = []) {
    let written = "";
    for (let start = 0; start < nodes.length;) {
      const marks = nodes[start].marks.filter((mark) => encloses(mark) && !mark.isInSet(open));
      const ends = marks.map((mark) => {
        let end = start;
        while (end < nodes.length && mark.isInSet(nodes[end].marks)) end++;
        return end;
      });
      const end = Math.max(start + 1, ...ends);
      const longest = marks.filter((_mark, place) => ends[place] === end);
      const mark = longest.find((other) => !other.attrs.isInner) ?? longest[0];
      const inside = mark ? this.write(nodes.slice(start, end), [...open, mark]) : this.node(nodes[start], open);
      if (!mark) written += inside;
      else if (mark.type.name !== "link")
        written += styled(mark, inside, written.at(-1) ?? "", nodes[end]?.text?.[0] ?? "");
      else if (inside === this.escaped(mark.attrs.href) && /^https?:/.test(inside)) written += `<${mark.attrs.href}>`;
      else written = written.replace(/!$/, "\\!") + link(mark.attrs, inside);
      start = end;
    }
    return written;
  }

  escaped(text) {
    return text.replace(this.special, "\\$&");
  }

  node(node, open) {
    if (node.type.name === "reference") return node.attrs.markup;
    if (node.type.name === "hardBreak")
      return this.isOneLine || node.attrs.sign === "<br>" ? "<br>" : `${node.attrs.sign}\n`;
    if (has(node, "verbatim")) return node.text;
    if (has(node, "code")) return codeSpan(node.text);
    let text = this.escaped(node.text);
    if (open.some((mark) => mark.type.name === "link")) text = text.replace(/(?<!\\)[[\]]/g, "\\$&");
    return has(node, "wrap") && !this.isOneLine ? text.replace(" ", "\n") : text;
  }
}

function guarded(line) {
  const bare = line.replace(/^[ \t]+/, "");
  return BLOCK_START.test(bare) ? `\\${bare}` : bare.replace(NUMBER_START, "$1\\$2");
}

export function writeLines(block) {
  const text = new InlineWriter(block, false).write(block.children).replace(/(?:\\\n|[ \t\n])+$/, "");
  return text
    .split("\n")
    .filter((line, _place, lines) => line.trim() || lines.length === 1)
    .map(guarded);
}

export const writeLine = (block) => new InlineWriter(block, true).write(block.children).trim();
