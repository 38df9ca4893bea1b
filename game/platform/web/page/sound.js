// The page's audio output, which it gives to SDL.

/**
 * A browser keeps the output silent until the player presses something. It also stops while the
 * page is hidden.
 * @returns {AudioContext}
 */
export function openAudio() {
  // At the game's own rate, the browser does the resampling, and does it off the game's thread.
  const audio = new AudioContext({ sampleRate: 44100 });
  // SDL closes the output when the game quits, and a resume() that was still pending would fail.
  audio.close = audio.suspend;
  const update = () => void (document.hidden ? audio.suspend() : audio.resume());
  for (const type of ["keydown", "pointerup", "touchend", "visibilitychange"])
    window.addEventListener(type, update, { capture: true });
  return audio;
}
