// Tiptap and ProseMirror, from the address that the server gives.
export default await import(document.querySelector(".waypost .editor[data-library]").dataset.library);
