// Keeps the canvas as many pixels wide and high as the screen gives it, and goes full screen.
import { canvas, element } from "./elements.js";

// SDL measures the canvas on this event alone.
function refit() {
  window.dispatchEvent(new Event("resize"));
}

// A window that moves to a denser screen keeps its size.
function refitOnNewDensity() {
  const onChange = () => {
    refit();
    refitOnNewDensity();
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onChange, {
    once: true,
  });
}

/**
 * A browser that is saving power paints 30 times a second, and the game must not take that for its
 * own slowness. This times the first few paints, which come before the game has anything to draw.
 * @returns {() => number} Gives a 30th of a second in that case, and otherwise a 60th.
 */
export function measureRefresh() {
  /** @type {number[]} */
  const times = [];
  let seconds = 1 / 60;
  /** @param {number} now */
  const onPaint = (now) => {
    if (times.push(now) < 10) return void requestAnimationFrame(onPaint);
    const shortest = Math.min(...times.slice(1).map((time, i) => time - times[i]));
    if (shortest > 30 && shortest < 37) seconds = 1 / 30;
  };
  requestAnimationFrame(onPaint);
  return () => seconds;
}

/**
 * Returns the function with which the game asks for full screen.
 * @param {Program} program
 * @returns {(isWanted: boolean) => void}
 */
export function manageDisplay(program) {
  new ResizeObserver(refit).observe(canvas);
  refitOnNewDensity();

  const isFullScreen = () => Boolean(document.fullscreenElement);
  const report = () => program._toroids_report_full_screen(isFullScreen());
  document.onfullscreenchange = report;

  /** @param {boolean} isWanted */
  const request = async (isWanted) => {
    if (isWanted === isFullScreen()) return;
    try {
      if (!isWanted) return await document.exitFullscreen();
      await document.documentElement.requestFullscreen();
      // Esc then pauses, and Ctrl+N and Ctrl+W reach the game. Holding Esc still leaves.
      await navigator.keyboard?.lock(["Escape", "KeyN", "KeyW"]);
    } catch {
      report(); // A browser refuses unless the player has just pressed something.
    }
  };
  const button = element("full-screen", HTMLButtonElement);
  button.hidden = !document.fullscreenEnabled;
  button.disabled = false;
  button.onclick = () => {
    canvas.focus();
    void request(true);
  };
  return request;
}
