// Pasted, dropped and chosen files are uploaded at once: to the page if it exists, and otherwise to wait for the form.
import { pick, upload } from "../upload.js";
import { addStaged, stagedIn } from "./staged.js";
import { write } from "./tools.js";

export function acceptFiles(editor, area) {
  const { form } = area;
  const input = form.querySelector("[type=file]:has(+ .staged)");
  const button = editor.querySelector("[data-attach]");
  const status = editor.querySelector(".progress");
  if (!editor.dataset.upload && !input) return button.remove();
  let uploads = Promise.resolve();
  let waiting = 0;
  let errors = [];
  let saveWhenDone = false;

  function freeName(wanted) {
    const taken = stagedIn(form).map((file) => file.name);
    let name = wanted;
    for (let n = 2; taken.includes(name); n++) name = wanted.replace(/(\.[^.]*)?$/, `-${n}$1`);
    return name;
  }

  async function send(file, embed) {
    const report = (bytes) =>
      (status.textContent = `${editor.dataset.uploading} ${Math.round((100 * bytes) / file.size)}%`);
    const address = editor.dataset.upload || editor.dataset.stage;
    const answer = await upload(address, file, { path: freeName(file.name), keep_both: "" }, report);
    if (answer.token) addStaged(form, answer);
    if (embed) write(area, `${answer.markup}\n`, area.selectionEnd);
    form.dispatchEvent(new Event("input"));
  }

  function finishOne() {
    if (--waiting) return;
    status.textContent = errors.join(" ");
    if (saveWhenDone && !errors.length) form.requestSubmit();
    [errors, saveWhenDone] = [[], false];
  }

  function add(files, embed = true) {
    for (const file of files) {
      waiting++;
      uploads = uploads
        .then(() => send(file, embed))
        .catch((error) => errors.push(`${file.name}: ${error.message || editor.dataset.failed}`))
        .then(finishOne);
    }
  }

  function take(event, transfer) {
    // Office programs paste a picture of the text as well as the text.
    const isText = transfer.types.includes("text/plain") && transfer.types.includes("text/html");
    if (!transfer.files.length || isText) return;
    event.preventDefault();
    add([...transfer.files]);
  }

  form.addEventListener("submit", (event) => {
    if (!waiting) return;
    event.preventDefault();
    saveWhenDone = true;
  });
  addEventListener("beforeunload", (event) => waiting && event.preventDefault());
  input?.addEventListener("change", () => {
    add([...input.files], false);
    input.value = "";
  });
  button.addEventListener("click", async () => add(await pick()));
  area.addEventListener("paste", (event) => take(event, event.clipboardData));
  editor.addEventListener("drop", (event) => take(event, event.dataTransfer));
  editor.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
