// The files that wait on the server for a form to be saved. Each is a ticked box in that form.

export function stagedIn(form) {
  const boxes = [...form.querySelectorAll("[name=staged]:checked")];
  return boxes.map((box) => ({ token: box.value, name: box.parentElement.textContent.trim() }));
}

export function addStaged(form, { token, name }) {
  const box = Object.assign(document.createElement("input"), {
    type: "checkbox",
    name: "staged",
    value: token,
    checked: true,
  });
  const label = document.createElement("label");
  label.append(box, name);
  form.querySelector(".staged").append(label);
}

export function replaceStaged(form, files) {
  form.querySelector(".staged")?.replaceChildren();
  for (const file of files) addStaged(form, file);
}
