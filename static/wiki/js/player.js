// The player of video and sound: its source, sound tracks, subtitles and place.
import { goOn } from "./following.js";
import { ask, canPlayPieces, playPieces } from "./pieces.js";
import { note, save, savedPosition } from "./place.js";

const BARELY_BEGUN_SECONDS = 5;

const player = document.querySelector(".waypost :is(video, audio).viewer");
const find = (selector) => document.querySelector(`.waypost ${selector}`);

// These are of the file in hand, and `open` sets them.
let plan, startingPosition, isConverted, hasMoved;

function open({ plays }) {
  plan = JSON.parse(document.getElementById("player").textContent);
  [startingPosition, isConverted, hasMoved] = [savedPosition(), false, false];
  player.autoplay = plays;
  if (player.error || isBeyondBrowser() || lacksPicture()) convert(plan.sound, startingPosition);
  else if (startingPosition) player.currentTime = startingPosition;
  if (plays && !player.hidden) player.play().catch(() => {}); // If the browser refuses, its play button is there.
  if (startingPosition) offerRestart(find(".resumed"));
  if (find("[name=sound]")) offerSounds(find("[name=sound]"));
  if (find("[name=subtitles]")) offerSubtitles(find("[name=subtitles]"));
}

/** Some browsers play Matroska but admit only to its codecs. If they cannot after all, an error follows. */
function isBeyondBrowser() {
  const types = [plan.type, plan.type.replace("x-matroska", "mp4"), plan.type.replace("x-matroska", "webm")];
  return plan.type && !types.some((type) => player.canPlayType(type));
}

function lacksPicture() {
  return plan.hasPicture && player.readyState >= player.HAVE_CURRENT_DATA && player.videoWidth === 0;
}

function convert(sound, position) {
  if (!canPlayPieces(plan)) return giveUp();
  isConverted = true;
  player.autoplay ||= !player.paused;
  playPieces(player, plan, sound).catch(giveUp);
  player.currentTime = position;
}

function fallBack() {
  if (isConverted) giveUp();
  else convert(plan.sound, player.currentTime || startingPosition);
}

function giveUp() {
  player.autoplay = false;
  player.pause();
  player.hidden = find(".player-bar").hidden = true;
  find(".unshowable").hidden = false;
}

function offerRestart(notice) {
  notice.hidden = false;
  notice.querySelector("button").addEventListener("click", () => {
    [player.currentTime, notice.hidden] = [0, true];
    note(0, 0);
  });
}

function offerSounds(select) {
  select.parentElement.hidden = !canPlayPieces(plan);
  select.addEventListener("change", () => {
    player.autoplay = !player.paused;
    convert(Number(select.value), player.currentTime);
  });
}

function offerSubtitles(select) {
  const elements = [...player.querySelectorAll("track")];
  const showChosen = () =>
    elements.forEach(({ track }, index) => (track.mode = index === Number(select.value) ? "showing" : "disabled"));
  select.append(...elements.map((element, index) => new Option(element.label, index, false, element.default)));
  select.parentElement.hidden = false;
  select.addEventListener("change", showChosen);
  showChosen();
}

/** Subtitles may be chosen in the browser's own menu too. Those inside the file are taken out of it only now. */
async function followSubtitles() {
  const elements = [...player.querySelectorAll("track")];
  const shown = elements.find(({ track }) => track.mode === "showing");
  if (elements.length) find("[name=subtitles]").value = elements.indexOf(shown);
  if (!shown?.dataset.stream) return;
  const [url, wanted] = [plan.piecesUrl, { kind: "subtitles", stream: shown.dataset.stream }];
  delete shown.dataset.stream;
  while (shown.isConnected && !(await ask(url, wanted)));
  shown.src = `${url}?${new URLSearchParams(wanted)}`;
}

player.addEventListener("error", fallBack);
player.addEventListener("loadeddata", () => lacksPicture() && fallBack());
player.addEventListener("playing", () => (hasMoved = true));
player.addEventListener("seeking", () => (hasMoved ||= Math.abs(player.currentTime - startingPosition) > 1));
player.addEventListener("timeupdate", () => {
  if (!hasMoved || player.currentTime < BARELY_BEGUN_SECONDS || !player.duration) return;
  note(player.currentTime, player.currentTime / player.duration);
});
player.addEventListener("pause", save);
player.addEventListener("seeked", () => player.paused && save());
player.addEventListener("ended", async () => {
  note(player.duration, 1);
  await save();
  const next = find("[data-plays-on]");
  if (next && (await goOn(player, next.href))) open({ plays: true });
});
player.textTracks.addEventListener("change", followSubtitles);

open({ plays: location.hash === "#play" });
