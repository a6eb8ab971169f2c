"""Takes a text through the visual editor's reader and writer, in a browser that has an editor open."""

import os
import re

from wiki import markup

SCRIPT = """
const [text, done] = arguments;
const visual = (name) => import(`/static/wiki/js/editor/visual/${name}.js`);
(async () => {
  const [{ default: library }, { schemaExtensions }, { writerFor }] =
    await Promise.all(["library", "schema", "writer"].map(visual));
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const body = new URLSearchParams({ text, csrfmiddlewaretoken: token });
  const address = document.querySelector(".editor").dataset.document;
  const reading = await (await fetch(address, { method: "POST", body })).json();
  window.schema ??= library.getSchema(schemaExtensions({}));
  const doc = window.schema.nodeFromJSON(reading.document);
  doc.check();
  const write = writerFor(doc, reading);
  const split = (part) => part.flatMap((line) => line.split("\\n"));
  const lines = reading.originals.map(({ gap, lines }) => [gap, lines].map(split));
  const upTo = (origin) => lines.slice(0, origin).flat(2).concat(lines[origin][0]);
  const [all, strays] = [text.split("\\n"), []];
  let [edits, sources] = [0, 0];
  doc.descendants((node, position) => {
    sources += node.type.name === "source";
    if (!["paragraph", "heading"].includes(node.type.name)) return;
    const origin = node.attrs.origin ?? doc.resolve(position).node(-1).attrs.origin;
    if (origin === null || origin === undefined) return;
    const change = new library.pm.transform.Transform(doc).insert(position + 1, window.schema.text("Edited "));
    const before = upTo(origin);
    const after = all.slice(before.length + lines[origin][1].length);
    const now = write(change.doc).split("\\n");
    const own = now.slice(before.length, now.length - after.length);
    edits++;
    if ([...before, ...own, ...after].join("\\n") !== now.join("\\n") || !own.join().includes("Edited"))
      strays.push(node.textContent);
  });
  const longer = doc.copy(doc.content.addToEnd(window.schema.node("paragraph")));
  return { saved: write(doc), afresh: writerFor(doc, { originals: [], tail: [] })(longer), strays, edits, sources };
})().then(done, (error) => done({ error: String(error.stack ?? error) + error }));
"""


def _reads_as(text):
    """The HTML, but for its spaces, the order of nested emphasis, and whether lists are tight."""
    html = re.sub(r"\s+|</?p>", "", markup.render(text))
    return re.sub(
        r"(?:</?(?:em|strong|del|a)(?:href[^>]*)?>){2,}", lambda run: "".join(sorted(run[0].split(">"))), html
    )


def faults_of(browser, text):
    """Return what went wrong, and counts of what was tried."""
    result = browser.driver.execute_async_script(SCRIPT, text)
    if "error" in result:
        return [result["error"]], {}
    faults = [f"editing “{stray[:40]}” changes other lines" for stray in result["strays"]]
    for fault, old, new in (
        ("opening changes it", text, result["saved"]),
        ("written afresh, it reads differently", _reads_as(text), _reads_as(result["afresh"])),
    ):
        if old != new:
            start = max(len(os.path.commonprefix([old, new])) - 40, 0)  # noqa: RUF071
            faults.append(f"{fault}: {old[start : start + 120]!r} became {new[start : start + 120]!r}")
    return faults, {"edits": result["edits"], "blocks of source": result["sources"]}
