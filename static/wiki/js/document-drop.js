// A Word document that is dropped on a page, or on a row of the tree, becomes a page under that one.

const WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";
const form = document.querySelector(".waypost .document-drop");
const isOneDocument = ({ items }) => items.length === 1 && items[0].type === WORD;
// Once something has been written for a new page, a dropped file is an attachment to that.
const isWriting = () => document.querySelector(".waypost .editor textarea")?.value.trim();

addEventListener("dragover", (event) => isOneDocument(event.dataTransfer) && event.preventDefault());
addEventListener(
  "drop",
  (event) => {
    const { files } = event.dataTransfer;
    if (files.length !== 1 || !/\.docx$/i.test(files[0].name) || isWriting()) return;
    event.preventDefault();
    event.stopPropagation();
    const row = event.target.closest("[data-page]:not(.editor)");
    if (row) form.action = `${form.action.split("?")[0]}?parent=${row.dataset.page}`;
    form.elements.document.files = files;
    form.submit();
  },
  { capture: true },
);
