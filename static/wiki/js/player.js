// The player of video and sound: its source, sound tracks, subtitles, place, and going on to the next file.
import { ask, canPlayPieces, playPieces } from "./pieces.js";
import { note, save, savedPosition } from "./place.js";

const BARELY_BEGUN_SECONDS = 5;

const player = document.querySelector(".waypost :is(video, audio).viewer");
const bar = document.querySelector(".waypost .player-bar");
const plan = JSON.parse(document.getElementById("player").textContent);
const isLedHere = location.hash === "#play";
let isConverted = false;

function giveUp() {
  player.pause();
  player.hidden = bar.hidden = true;
  document.querySelector(".waypost .unshowable").hidden = false;
}

function convert(sound = plan.sound, position = player.currentTime) {
  if (!canPlayPieces(plan)) return giveUp();
  isConverted = true;
  player.autoplay ||= !player.paused;
  playPieces(player, plan, sound).catch(giveUp);
  player.currentTime = position;
}

function start(position) {
  const fallBack = () => (isConverted ? giveUp() : convert(plan.sound, player.currentTime || position));
  player.addEventListener("error", fallBack);
  player.addEventListener("loadeddata", () => plan.hasPicture && player.videoWidth === 0 && fallBack());
  if (player.error || isBeyondBrowser()) convert(plan.sound, position);
  else if (position) player.currentTime = position;
}

/** Some browsers play Matroska but admit only to its codecs. If they cannot after all, an error follows. */
function isBeyondBrowser() {
  const types = [plan.type, plan.type.replace("x-matroska", "mp4"), plan.type.replace("x-matroska", "webm")];
  return plan.type && !types.some((type) => player.canPlayType(type));
}

function keepPlace() {
  let hasPlayed = false;
  player.addEventListener("playing", () => (hasPlayed = true));
  player.addEventListener("timeupdate", () => {
    if (!hasPlayed || !(player.currentTime > BARELY_BEGUN_SECONDS) || !player.duration) return;
    note(player.currentTime, player.currentTime / player.duration);
  });
  player.addEventListener("pause", save);
  player.addEventListener("ended", async () => {
    note(player.duration, 1);
    await save();
    const next = document.querySelector(".waypost [data-plays-on]");
    if (next) location.assign(`${next.href}#play`);
  });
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
  select.addEventListener("change", () => convert(Number(select.value)));
}

/** Subtitles inside the file are taken out of it only once somebody chooses them. */
async function fetchEmbedded(element) {
  const { stream } = element.dataset;
  delete element.dataset.stream;
  let text;
  while (!text) text = await ask(plan.piecesUrl, { kind: "subtitles", stream });
  element.src = `${plan.piecesUrl}?${new URLSearchParams({ kind: "subtitles", stream })}`;
}

function offerSubtitles(select) {
  const elements = [...player.querySelectorAll("track")];
  select.append(...elements.map((element, index) => new Option(element.label, index, false, element.default)));
  select.parentElement.hidden = false;
  select.addEventListener("change", () => {
    elements.forEach(({ track }, index) => (track.mode = index === Number(select.value) ? "showing" : "disabled"));
  });
  player.textTracks.addEventListener("change", () => {
    const shown = elements.find(({ track }) => track.mode === "showing");
    select.value = elements.indexOf(shown);
    if (shown?.dataset.stream) fetchEmbedded(shown);
  });
}

player.autoplay = isLedHere;
start(savedPosition);
keepPlace();
if (savedPosition) offerRestart(bar.querySelector(".resumed"));
bar.querySelectorAll("[name=sound]").forEach(offerSounds);
bar.querySelectorAll("[name=subtitles]").forEach(offerSubtitles);
