// Pasted, dropped and chosen files are uploaded at once: to the page if it exists, and otherwise to wait for the form.
import { pick, upload } from "../upload.js";
import { addStaged, stagedIn } from "./staged.js";
import { insert } from "./tools.js";

/** Returns the means to `send` a file, `take` those of a paste or drop, and have saving `waitFor` other work. */
export function acceptFiles(editor, area) {
  const { form } = area;
  const input = form.querySelector("[type=file]:has(+ .staged)");
  const button = editor.querySelector("[data-attach]");
  const status = editor.querySelector(".progress");
  const hasPlace = Boolean(editor.dataset.upload || input);
  if (!hasPlace) button.remove();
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

  async function transfer(file) {
    const report = (bytes) =>
      (status.textContent = `${editor.dataset.uploading} ${Math.round((100 * bytes) / file.size)}%`);
    const address = editor.dataset.upload || editor.dataset.stage;
    const answer = await upload(address, file, { path: freeName(file.name), keep_both: "" }, report);
    if (answer.token) addStaged(form, answer);
    form.dispatchEvent(new Event("input"));
    return answer.markup;
  }

  function finishOne() {
    if (--waiting) return;
    status.textContent = errors.join(" ");
    if (saveWhenDone && !errors.length) form.requestSubmit();
    [errors, saveWhenDone] = [[], false];
  }

  function waitFor(work) {
    waiting++;
    work.finally(finishOne);
  }

  /** Resolves to the markup that embeds the file, or to nothing if it was refused. */
  function send(file) {
    if (!hasPlace) return Promise.resolve();
    uploads = uploads
      .then(() => transfer(file))
      .catch((error) => void errors.push(`${file.name}: ${error.message || editor.dataset.failed}`));
    return uploads;
  }

  function add(files, embed = true) {
    for (const file of files) waitFor(send(file).then((markup) => embed && markup && insert(area, `${markup}\n`)));
  }

  function take(event, { types, files }) {
    // Office programs paste a picture of the text as well as the text.
    const isText = types.includes("text/plain") && types.includes("text/html");
    if (!hasPlace || !files.length || isText) return false;
    event.preventDefault();
    add([...files]);
    return true;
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
  return { send, take, waitFor };
}
