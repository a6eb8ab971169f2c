// Plays what the browser cannot play by itself, from pieces that the server converts as they are needed.

const Source = window.MediaSource ?? window.ManagedMediaSource;
const TYPES = { picture: 'video/mp4; codecs="avc1.640028"', sound: 'audio/mp4; codecs="mp4a.40.2"' };
const AHEAD_SECONDS = 32;
const BEHIND_SECONDS = 24;
const WAIT_MILLISECONDS = 150;
const OFFLINE_MILLISECONDS = 2000;
const SOUND_FRAME_SECONDS = 1024 / 48_000;

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const once = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

/** Resolves to the piece, or after a pause to null if it is not ready or the line has dropped. */
export async function ask(url, parameters) {
  const response = await fetch(`${url}?${new URLSearchParams(parameters)}`).catch(() => null);
  if (response?.status === 200) return response.blob().catch(() => null);
  if (response?.status >= 400 && response.status < 500) throw new Error(`No such piece: ${response.status}`);
  await sleep(response?.status === 202 ? WAIT_MILLISECONDS : OFFLINE_MILLISECONDS);
  return null;
}

/** Keeps one kind of stream buffered around the player's position. */
class Feeder {
  ahead = AHEAD_SECONDS;

  constructor(player, source, plan, kind, stream) {
    Object.assign(this, { player, plan, kind, stream });
    this.buffer = source.addSourceBuffer(TYPES[kind]);
    this.buffer.timestampOffset = -plan.timeOffset;
    this.last = Math.ceil(plan.seconds / plan.pieceSeconds) - 1;
    this.first = this.next = 0; // The pieces from `first` up to `next` have been appended.
  }

  get hasEnded() {
    return this.next > this.last && !this.buffer.updating;
  }

  /** Fetch and append the piece that is needed next, or wait a little if none is. */
  async step() {
    const { player, plan, kind, stream } = this;
    const current = Math.min(Math.floor(player.currentTime / plan.pieceSeconds), this.last);
    if (current < this.first || current > this.next) {
      this.first = this.next = current;
      await this.remove(0, Infinity);
    }
    const isFarAhead = this.next > current + 1 && this.next * plan.pieceSeconds > player.currentTime + this.ahead;
    if (this.hasEnded || isFarAhead) return sleep(WAIT_MILLISECONDS);
    const piece = await ask(plan.piecesUrl, { kind, stream, number: this.next });
    if (!piece) return;
    await this.dropBehind();
    await this.append(await piece.arrayBuffer());
  }

  async append(bytes) {
    const start = this.next * this.plan.pieceSeconds;
    if (this.kind === "sound") {
      const slack = SOUND_FRAME_SECONDS / 100;
      this.buffer.appendWindowEnd = Infinity;
      this.buffer.appendWindowStart = Math.max(start - slack, 0);
      this.buffer.appendWindowEnd = start + this.plan.pieceSeconds + slack;
    }
    try {
      this.buffer.appendBuffer(bytes);
    } catch (error) {
      if (error.name !== "QuotaExceededError") throw error;
      this.ahead /= 2;
      return sleep(OFFLINE_MILLISECONDS);
    }
    await once(this.buffer, "updateend");
    this.next++;
  }

  /** Removing takes all up to the next key frame, so one more piece than was removed counts as gone. */
  async dropBehind() {
    const kept = Math.floor((this.player.currentTime - BEHIND_SECONDS) / this.plan.pieceSeconds);
    if (kept < this.first || kept < 1) return;
    await this.remove(0, kept * this.plan.pieceSeconds);
    this.first = kept + 2;
  }

  async remove(start, end) {
    if (!this.buffer.buffered.length) return;
    this.buffer.remove(start, end);
    await once(this.buffer, "updateend");
  }
}

export const canPlayPieces = (plan) => Boolean(plan.piecesUrl && Source?.isTypeSupported(TYPES.sound));

/** Runs until the player is given another source, and rejects if a piece cannot be had. */
export async function playPieces(player, plan, sound) {
  const source = new Source();
  const url = URL.createObjectURL(source);
  player.disableRemotePlayback = true; // An iPhone opens no source otherwise.
  player.src = url;
  await once(source, "sourceopen");
  source.duration = plan.seconds;
  const feeders = [];
  if (plan.hasPicture) feeders.push(new Feeder(player, source, plan, "picture", 0));
  if (sound !== null) feeders.push(new Feeder(player, source, plan, "sound", sound));

  async function feed(feeder) {
    while (player.src === url && player.isConnected && !player.hidden) {
      await feeder.step();
      if (source.readyState === "open" && feeders.every((each) => each.hasEnded)) source.endOfStream();
    }
  }
  try {
    await Promise.all(feeders.map(feed));
  } catch (error) {
    if (player.src === url) throw error;
  }
}
