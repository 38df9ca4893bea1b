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
