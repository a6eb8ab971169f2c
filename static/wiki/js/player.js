// A resource's viewer: resume, the download for what cannot be played, and arrow keys between pictures.

const NEAR_AN_END = 5; // Seconds.
const viewer = document.querySelector(".waypost :is(video, audio, img).viewer");
const neighbour = (way) => document.querySelector(`.waypost .neighbours [rel=${way}]`);

function offerDownload() {
  viewer.hidden = true;
  document.querySelector(".waypost .unshowable").hidden = false;
}

function resume(player, notice) {
  const key = `waypost.place:${player.dataset.place}`;
  const place = Number(localStorage.getItem(key));
  if (place) [player.currentTime, notice.hidden] = [place, false];
  notice.querySelector("button").addEventListener("click", () => ([player.currentTime, notice.hidden] = [0, true]));
  player.addEventListener("timeupdate", () => {
    const isMidway = player.currentTime > NEAR_AN_END && player.duration - player.currentTime > NEAR_AN_END;
    if (isMidway) localStorage.setItem(key, player.currentTime);
    else localStorage.removeItem(key);
  });
}

viewer?.addEventListener("error", offerDownload);
if (viewer instanceof HTMLMediaElement) {
  if (viewer.error) offerDownload();
  resume(viewer, document.querySelector(".waypost .resumed"));
  if (viewer instanceof HTMLAudioElement) {
    viewer.addEventListener("ended", () => neighbour("next") && location.assign(`${neighbour("next").href}#play`));
    if (location.hash === "#play") viewer.autoplay = true;
  }
} else if (viewer) {
  viewer.decode().catch(() => viewer.naturalWidth || offerDownload());
  document.addEventListener("keydown", (event) => {
    const way = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
    if (way && event.target === document.body && !event.altKey && !event.metaKey) neighbour(way)?.click();
  });
}
