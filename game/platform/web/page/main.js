// Loads the game, and runs its frames until it ends.
import { manageDisplay, measureRefresh } from "./display.js";
import { downloadProgram } from "./download.js";
import { acceptFiles } from "./dropped_files.js";
import { canvas, element, showDialog, showEnd } from "./elements.js";
import { enableFilesDialog } from "./files_dialog.js";
import { shareKeys } from "./keys.js";
import { commandLineFor } from "./link.js";
import { FileLocks } from "./locks.js";
import { openAudio } from "./sound.js";
import { openStorage } from "./storage.js";

/** @type {string[]} What the program has written to stderr since the current frame began. */
const messages = [];

/** Returns why the program failed, without its name and its advice for a command line. */
function causeOfFailure() {
  const lines = messages.filter((line) => !line.includes("--help"));
  return lines.map((line) => line.replace(/^toroids: (--)?|:1:1(?=:)/, "")).join("\n");
}

/**
 * @param {Program} program
 * @param {() => void} storeFiles
 */
function runFrames(program, storeFiles) {
  let isRunning = true;
  const runFrame = () => {
    messages.length = 0;
    const status = program._toroids_run_frame();
    isRunning = status < 0;
    if (status === 0) showEnd("Thanks for playing.");
    if (status > 0) showEnd(`The game has stopped.\n${causeOfFailure()}`);
  };
  const onPaint = () => {
    if (!isRunning) return;
    try {
      runFrame();
      requestAnimationFrame(onPaint);
    } catch (error) {
      isRunning = false;
      showEnd(`The game has stopped: ${error}`);
      throw error;
    }
  };
  requestAnimationFrame(onPaint);

  // As when a window is closed, the score, the replay and the editor's work are saved.
  const quit = () => {
    if (isRunning) program._toroids_request_quit();
    while (isRunning) runFrame();
    storeFiles();
  };
  window.addEventListener("pagehide", quit);
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
  canvas.addEventListener("webglcontextlost", () => {
    quit();
    showEnd("The browser has taken back the game's graphics, so the game has quit.");
  });
}

async function start() {
  const refreshSeconds = measureRefresh();
  const program = await createToroids({
    wasmBinary: await downloadProgram(),
    canvas,
    SDL2: { audioContext: openAudio() },
    printErr(line) {
      messages.push(line);
      console.warn(line);
    },
  });
  const storeFiles = await openStorage(program.FS);
  // A save is stored at once. This catches the rest, such as a file that the game has removed.
  setInterval(storeFiles, 2000);
  const locks = new FileLocks();
  await locks.watchOtherTabs();
  program.page = {
    startFrames: () => runFrames(program, storeFiles),
    storeFiles: () => queueMicrotask(storeFiles),
    requestFullScreen: manageDisplay(program),
    refreshSeconds,
    locks,
  };
  shareKeys();
  enableFilesDialog(program);
  acceptFiles(program);
  const status = program.callMain(commandLineFor(location.search));
  if (status !== 0) return showEnd(`The game could not start.\n${causeOfFailure()}`);
  element("cover", HTMLElement).hidden = true;
}

element("show-about", HTMLElement).onclick = () => showDialog(element("about", HTMLDialogElement));
start().catch((error) => {
  const isTooOld = String(error).includes("CompileError");
  showEnd(
    isTooOld
      ? "The game needs a browser from 2023 or later."
      : `The game could not start: ${error}`,
  );
});
