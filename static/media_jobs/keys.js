// A key works the control whose aria-keyshortcuts names it, within the current item if the page has one.

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, textarea, select")) return;
  const selector = `[aria-keyshortcuts="${CSS.escape(event.key)}"]`;
  const item = document.activeElement.closest("[data-item]");
  const control = item?.querySelector(selector) ?? document.querySelector(`main ${selector}:not([data-item] *)`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  else control.click();
});
