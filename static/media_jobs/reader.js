// The reader of books and comics: its place, the size of its text, and turning pages by key or tap.
import { note, save, savedPosition } from "../wiki/js/place.js";

const SIZES = 7;
const USUAL_SIZE = 2;
const LAST_FRACTION = 0.9999; // A whole one would be the next section.
const BACK_ZONE = 1 / 3; // A tap on this much of a comic's page turns back.

const main = document.querySelector(".waypost main");
const article = main.querySelector("article");
const [number, begins, ends] = ["number", "begins", "ends"].map((name) => Number(article.dataset[name]));
const isComic = article.matches(".comic");
const wasTurnedTo = new URLSearchParams(location.search).has("at");
const position = savedPosition();
const turn = (way) => main.querySelector(`.pager [rel=${way}]`)?.click();

/** How much of the section has passed the top of the window. */
function fraction() {
  const { top, height } = article.getBoundingClientRect();
  return Math.min(Math.max(-top / (height || 1), 0), LAST_FRACTION);
}

function goTo(wanted) {
  const { top, height } = article.getBoundingClientRect();
  if (wanted) scrollTo({ top: scrollY + top + wanted * height, behavior: "instant" });
}

function notePlace() {
  note(number + fraction(), isComic ? ends : begins + fraction() * (ends - begins));
}

function setSize(size) {
  const wanted = fraction();
  article.dataset.size = Math.min(Math.max(size, 0), SIZES - 1);
  localStorage.setItem("waypost.text-size", article.dataset.size);
  goTo(wanted);
}

function setFit(button, fitsWidth) {
  button.ariaPressed = fitsWidth;
  article.classList.toggle("wide", fitsWidth);
  localStorage.setItem("waypost.fit-width", fitsWidth);
}

for (const button of main.querySelectorAll("button[data-size]")) {
  button.hidden = false;
  button.addEventListener("click", () => setSize(Number(article.dataset.size) + Number(button.dataset.size)));
}
for (const button of main.querySelectorAll("[data-fit]")) {
  button.hidden = false;
  button.addEventListener("click", () => setFit(button, !article.matches(".wide")));
  setFit(button, localStorage.getItem("waypost.fit-width") === "true");
}
if (isComic)
  article.addEventListener("click", (event) => turn(event.clientX < innerWidth * BACK_ZONE ? "prev" : "next"));
else setSize(Number(localStorage.getItem("waypost.text-size") ?? USUAL_SIZE));

document.addEventListener("keydown", (event) => {
  const way = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
  if (way && !event.target.matches("input, textarea") && !event.altKey && !event.metaKey) turn(way);
});
main.querySelector(".contents").addEventListener("toggle", (event) => {
  event.target.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
});
main.querySelector("[data-end]")?.addEventListener("click", async (event) => {
  event.preventDefault();
  note(number, 1);
  await save();
  location.assign(event.target.href);
});

// The server knows only a member's place, so a visitor is taken to theirs from here.
if (!wasTurnedTo && Math.floor(position) !== number) location.replace(`?at=${Math.floor(position)}`);
addEventListener("load", () => {
  if (!location.hash && Math.floor(position) === number) goTo(position - number);
  const isReopened = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  if (wasTurnedTo && !isReopened) notePlace(); // An old tab that is reloaded must not undo reading done elsewhere.
  save();
  addEventListener("scroll", notePlace, { passive: true });
});
