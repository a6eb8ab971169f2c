// Shows a server folder's files once they have been read, unless the reader is busy with the page.

const main = document.querySelector(".waypost main");
const isBusy = () => scrollY > 0 || main.contains(document.activeElement);

new MutationObserver(() => {
  if (main.querySelector("[data-done]") && !isBusy()) location.reload();
}).observe(main, { childList: true, subtree: true });
