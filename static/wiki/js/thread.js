// New replies, votes, reactions and quotes without leaving the page.
import { announceFailure, poll } from "./site.js";

const POLL_SECONDS = 3;
const posts = document.getElementById("posts");
const parse = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

async function fetchReplies() {
  const response = document.hidden ? null : await poll(posts.lastElementChild.dataset.since).catch(() => null);
  if (response?.status === 404) return;
  if (response?.status === 200) posts.insertAdjacentHTML("beforeend", await response.text());
  setTimeout(fetchReplies, POLL_SECONDS * 1000);
}
if ("live" in posts.dataset) setTimeout(fetchReplies, POLL_SECONDS * 1000);

// A link to a thread that was merged into this one still names its post by the old number.
const mergedAt = Number(new URLSearchParams(location.search).get("merged_at"));
if (mergedAt) {
  const number = mergedAt + Number(location.hash.match(/^#post-(\d+)$/)?.[1] ?? 0);
  location.replace(`?page=${Math.floor(number / posts.dataset.perPage) + 1}#post-${number}`);
}

document.getElementById("act")?.addEventListener("submit", async (event) => {
  const button = event.submitter;
  const controls = button.closest(".votes, .reactions");
  if (!controls) return;
  event.preventDefault();
  const body = new FormData(event.target, button);
  const request = { method: "POST", body, headers: { "X-Requested-With": "fetch" } };
  const response = await fetch(button.formAction, request).catch(() => null);
  if (!response) return announceFailure(response);
  const fresh = (await parse(response)).querySelector(`#${button.closest(".post").id} .${controls.className}`);
  if (!fresh) return announceFailure(response);
  const place = [...controls.children].indexOf(button);
  controls.replaceWith(fresh);
  (fresh.children[place] ?? fresh.lastElementChild).focus();
});

posts.addEventListener("click", (event) => {
  const opener = event.target.closest("[data-react]");
  if (!opener) return;
  event.preventDefault();
  const wasOpen = opener.nextElementSibling;
  posts.querySelector(".choices")?.remove();
  if (wasOpen) return;
  const choices = document.getElementById("emoji").content.firstElementChild.cloneNode(true);
  for (const button of choices.querySelectorAll("button")) button.formAction = opener.href;
  choices.querySelector("a").href = opener.href;
  opener.after(choices);
  choices.firstElementChild.focus();
});

posts.addEventListener("click", async (event) => {
  if (!event.target.matches("[data-quote]")) return;
  event.preventDefault();
  const page = await parse(await poll(event.target.href));
  const editor = document.querySelector("#reply textarea");
  editor.value += (editor.value && "\n\n") + page.querySelector("#reply textarea").value;
  editor.dispatchEvent(new Event("input", { bubbles: true }));
  editor.focus();
});
