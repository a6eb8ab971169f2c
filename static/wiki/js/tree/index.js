import { offerArranging } from "./arranging.js";
import { toggle } from "./branches.js";

for (const tree of document.querySelectorAll(".waypost .tree")) {
  tree.addEventListener(
    "click",
    ({ target }) => target.matches("[aria-expanded]") && toggle(tree, target.parentElement),
  );
  if (tree.querySelector(".arranger")) offerArranging(tree);
  const drawer = tree.closest(".drawer");
  const current = tree.querySelector("[aria-current]");
  if (!drawer || !current) continue;
  const reveal = () => {
    const top = current.getBoundingClientRect().top - drawer.getBoundingClientRect().top;
    if (top > drawer.clientHeight * 0.7) drawer.scrollTop += top - drawer.clientHeight / 2;
  };
  drawer.addEventListener("toggle", reveal);
  reveal();
}
