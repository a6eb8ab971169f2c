// A picture's viewer: the download for what cannot be shown, and arrow keys between pictures.

const picture = document.querySelector(".waypost img.viewer");

picture?.decode().catch(() => {
  if (picture.naturalWidth) return;
  picture.hidden = true;
  document.querySelector(".waypost .unshowable").hidden = false;
});

document.addEventListener("keydown", (event) => {
  const way = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
  if (!way || event.target !== document.body || event.altKey || event.metaKey) return;
  document.querySelector(`.waypost .neighbours [rel=${way}]`)?.click();
});
