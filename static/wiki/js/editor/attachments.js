// Pasted, dropped and chosen files: uploaded at once to a page that exists, or else sent along with the form.
import { pick, upload } from "../upload.js";
import { write } from "./tools.js";

export function acceptFiles(editor, area) {
  const input = area.form.querySelector("[type=file][multiple]");
  const button = editor.querySelector("[data-attach]");
  const status = editor.querySelector(".progress");
  if (!editor.dataset.upload && !input) return button.remove();

  async function send(file) {
    const report = (bytes) =>
      (status.textContent = `${editor.dataset.uploading} ${Math.round((100 * bytes) / file.size)}%`);
    return (await upload(editor.dataset.upload, file, { path: file.name, keep_both: "" }, report)).markup;
  }

  function attach(file) {
    const all = new DataTransfer();
    for (const held of input.files) all.items.add(held);
    let { name } = file;
    for (let n = 2; [...input.files].some((held) => held.name === name); n++)
      name = file.name.replace(/(\.[^.]*)?$/, `-${n}$1`);
    all.items.add(new File([file], name, { type: file.type }));
    input.files = all.files;
    const path = name.replace(/[%|:`#()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
    return `((resource:${path}|${name.replace(/\.[^.]*$|[|`()]/g, "")}))`;
  }

  async function add(files) {
    const errors = [];
    for (const file of files) {
      try {
        write(area, `${editor.dataset.upload ? await send(file) : attach(file)}\n`);
      } catch (error) {
        errors.push(error.message || editor.dataset.failed);
      }
    }
    status.textContent = errors.join(" ");
  }

  function take(event, transfer) {
    // Office programs paste a picture of the text as well as the text.
    const isText = transfer.types.includes("text/plain") && transfer.types.includes("text/html");
    if (!transfer.files.length || isText) return;
    event.preventDefault();
    add([...transfer.files]);
  }

  button.addEventListener("click", async () => add(await pick()));
  area.addEventListener("paste", (event) => take(event, event.clipboardData));
  editor.addEventListener("drop", (event) => take(event, event.dataTransfer));
  editor.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
