// The picker and its data are fetched when the button is first pressed.
document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-emoji]");
  if (button) (await import("./emoji-picker.js")).open(button);
});
