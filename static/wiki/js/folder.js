// A folder's sorting, ticking and uploading.
import { pick, upload } from "./upload.js";

const main = document.querySelector(".waypost main");
main.querySelector(".folder-bar select")?.addEventListener("change", (event) => event.target.form.submit());

const tickAll = main.querySelector("[data-tick-all]");
if (tickAll) {
  tickAll.hidden = false;
  tickAll.addEventListener("click", () => {
    const boxes = [...tickAll.form.querySelectorAll("[name=chosen]")];
    const tick = boxes.some((box) => !box.checked);
    for (const box of boxes) box.checked = tick;
  });
}

async function* walk(entry) {
  if (entry.isFile) return yield { path: entry.fullPath.slice(1), file: await new Promise(entry.file.bind(entry)) };
  const reader = entry.createReader();
  for (let batch; (batch = await new Promise(reader.readEntries.bind(reader))).length;) {
    for (const child of batch) if (!child.name.startsWith(".")) yield* walk(child);
  }
}

const withPath = (file) => ({ file, path: file.webkitRelativePath || file.name });

async function dropped(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const found = [];
  for (const [entry, file] of items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()])) {
    if (entry) for await (const child of walk(entry)) found.push(child);
    else found.push(withPath(file));
  }
  return found;
}

function acceptUploads(form, panel) {
  const [status, done, bar, errors] = ["strong", "a", "progress", "ul"].map((part) => panel.querySelector(part));
  const folder = form.elements.folder.value;
  const queue = [];
  let [next, sentBytes] = [0, 0];
  const isBusy = () => next < queue.length;

  async function send(files) {
    const wasBusy = isBusy();
    queue.push(...files);
    bar.max = queue.reduce((bytes, { file }) => bytes + file.size, 1);
    if (wasBusy || !isBusy()) return;
    [panel.hidden, done.hidden] = [false, true];
    for (; isBusy(); next++) {
      const { file, path } = queue[next];
      status.textContent = `${next + 1} / ${queue.length} · ${file.name}`;
      try {
        await upload(
          form.dataset.upload,
          file,
          { path: folder ? `${folder}/${path}` : path },
          (bytes) => (bar.value = sentBytes + bytes),
        );
      } catch (error) {
        errors.appendChild(document.createElement("li")).textContent =
          error.message || `${path}: ${form.dataset.failed}`;
      }
      bar.value = sentBytes += file.size;
    }
    status.textContent = `${queue.length - errors.children.length} / ${queue.length}`;
    done.hidden = false;
    if (!errors.children.length) location.reload();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send([...form.elements.files.files].map(withPath));
    form.reset();
  });
  for (const button of main.querySelectorAll("[data-pick]")) {
    button.hidden = false;
    button.addEventListener("click", async () =>
      send((await pick({ folder: button.dataset.pick === "folder" })).map(withPath)),
    );
  }
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, async (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      main.classList.toggle("dropping", type === "dragover");
      if (type === "drop") send(await dropped(event.dataTransfer));
    });
  }
  addEventListener("beforeunload", (event) => isBusy() && event.preventDefault());
}

if (main.querySelector(".dropzone")) acceptUploads(main.querySelector(".dropzone"), main.querySelector(".uploads"));
