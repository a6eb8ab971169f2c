// The list that opens at the caret, for both the text area and the visual editor.

export class Suggestions {
  #chosen = 0;
  #owner = null;
  #accept = null;

  constructor(list) {
    this.list = list;
    list.addEventListener("mousedown", (event) => event.preventDefault());
    list.addEventListener("click", ({ target }) => target !== list && this.#take(target.closest("li")));
  }

  /** Show `options`, which are list items, under a point of the window. `accept` gets the one that is chosen. */
  open(owner, options, { left, bottom }, accept) {
    if (!options.length) return this.close();
    [this.#owner, this.#accept] = [owner, accept];
    options.forEach((option, place) => Object.assign(option, { role: "option", id: `${this.list.id}_${place}` }));
    this.list.replaceChildren(...options);
    this.list.hidden = false;
    const frame = this.list.offsetParent.getBoundingClientRect();
    const furthest = frame.width - this.list.offsetWidth;
    this.list.style.left = `${Math.max(0, Math.min(left - frame.left, furthest))}px`;
    this.list.style.top = `${bottom - frame.top}px`;
    this.list.scrollIntoView({ block: "nearest" });
    this.#choose(0);
  }

  close() {
    this.list.hidden = true;
    this.#owner?.removeAttribute("aria-activedescendant");
  }

  /** Act on a key, and say whether it was one of the list's. */
  press(event) {
    if (this.list.hidden || event.isComposing) return false;
    if (event.key === "ArrowDown") this.#choose(this.#chosen + 1);
    else if (event.key === "ArrowUp") this.#choose(this.#chosen - 1);
    else if (event.key === "Enter" || event.key === "Tab") this.#take(this.list.children[this.#chosen]);
    else if (event.key === "Escape") this.close();
    else return false;
    event.preventDefault();
    return true;
  }

  #choose(place) {
    const options = [...this.list.children];
    this.#chosen = (place + options.length) % options.length;
    options.forEach((option, at) => (option.ariaSelected = at === this.#chosen));
    options[this.#chosen].scrollIntoView({ block: "nearest" });
    this.#owner.setAttribute("aria-activedescendant", options[this.#chosen].id);
  }

  #take(option) {
    this.close();
    this.#accept(option);
  }
}
