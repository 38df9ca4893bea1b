// The end of speech.js. It starts a small program that has no voices, and then downloads the one
// that has them. Each takes over the requests when it starts, so a line that comes before the
// voices is chirped here, and does not hold up the page.
/* global importScripts, createChirps, createVoices */
importScripts("speech.chirps.js");
createChirps().then(() => {
  // The first message says that the worker is ready.
  self.postMessage(new Uint8Array());
  createVoices().catch((error) => console.warn(`toroids: the radio has no voices (${error})`));
}, reportError);
