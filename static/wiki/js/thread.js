// New replies, votes and quotes without leaving the page.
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

document.getElementById("act")?.addEventListener("submit", async (event) => {
  const button = event.submitter;
  const votes = button.closest(".votes");
  if (!votes) return;
  event.preventDefault();
  const body = new FormData(event.target, button);
  const request = { method: "POST", body, headers: { "X-Requested-With": "fetch" } };
  const response = await fetch(button.formAction, request).catch(() => null);
  if (!response) return announceFailure(response);
  const fresh = (await parse(response)).querySelector(`#${button.closest(".post").id} .votes`);
  if (!fresh) return announceFailure(response);
  const place = [...votes.children].indexOf(button);
  votes.replaceWith(fresh);
  fresh.children[place].focus();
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
