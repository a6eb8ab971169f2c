// Shows a presentation one slide at a time. Horizontal rules part the slides.

const deck = document.querySelector(".waypost article > .prose");
const controls = document.querySelector(".waypost .slide-controls");
const STEPS = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };

if (deck) {
  const parts = [[]];
  for (const element of deck.children) {
    if (element.tagName === "HR") parts.push([]);
    else parts.at(-1).push(element);
  }
  const slides = parts.filter((part) => part.length);
  let current = 0;

  const show = (number) => {
    current = Math.max(0, Math.min(number, slides.length - 1));
    deck.replaceChildren(...(slides[current] ?? []));
    controls.querySelector("output").value = `${current + 1} / ${slides.length}`;
    history.replaceState(null, "", `#${current + 1}`);
  };
  controls.addEventListener("click", ({ target }) => {
    if (target.dataset.step) show(current + Number(target.dataset.step));
    if ("fullScreen" in target.dataset) deck.requestFullscreen();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key in STEPS && !event.altKey && !event.target.matches("input, textarea"))
      show(current + STEPS[event.key]);
  });
  const named = () =>
    slides.findIndex((slide) => slide.some(({ id }) => id && `#${id}` === decodeURIComponent(location.hash)));
  const showWanted = () => show(named() >= 0 ? named() : (Number(location.hash.slice(1)) || 1) - 1);
  addEventListener("hashchange", showWanted);
  deck.classList.add("slides");
  controls.hidden = false;
  showWanted();
}
