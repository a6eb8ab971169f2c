// A library's filters apply as soon as they change.

const form = document.querySelector(".waypost .library-filters");
form.addEventListener("change", (event) => event.target.type !== "search" && form.requestSubmit());
form.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});
form.querySelector(".chosen")?.scrollIntoView({ block: "nearest", inline: "nearest" });
