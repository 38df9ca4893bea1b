// The list of the player's replays and levels, from which they are downloaded.
import { element, showDialog } from "./elements.js";
import { dataFolder, filesIn } from "./file_system.js";

/**
 * @param {string} label
 * @param {() => void} action
 */
function button(label, action) {
  return Object.assign(document.createElement("button"), { textContent: label, onclick: action });
}

/**
 * @param {MemoryFileSystem} fs
 * @param {string} path
 */
function download(fs, path) {
  const href = URL.createObjectURL(new Blob([fs.readFile(path)]));
  Object.assign(document.createElement("a"), { href, download: path.split("/").at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * ReplayStore names a run's files "score-ID-LEVEL.replay".
 * @param {string} name
 */
function labelOfReplay(name) {
  const level = /^score-\w+-(\d+)\./.exec(name)?.[1];
  return level === undefined ? "Last game" : `High score, level ${Number(level)}`;
}

/**
 * Returns a row for each file of one kind, the newest first.
 * @param {MemoryFileSystem} fs
 * @param {string} folder
 * @param {RegExp} pattern
 * @param {(name: string) => string} labelOf
 * @param {(path: string, label: string) => HTMLButtonElement[]} buttonsOf
 */
function rowsOf(fs, folder, pattern, labelOf, buttonsOf) {
  return filesIn(fs, folder)
    .filter((path) => pattern.test(path))
    .map((path) => ({ path, modified: fs.stat(path).mtime }))
    .sort((a, b) => b.modified.getTime() - a.modified.getTime())
    .map(({ path, modified }) => {
      const label = labelOf(path.slice(folder.length + 1));
      const date = modified.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      const row = document.createElement("li");
      row.append(
        Object.assign(document.createElement("span"), { textContent: label }),
        Object.assign(document.createElement("small"), { textContent: date }),
        ...buttonsOf(path, label),
      );
      return row;
    });
}

/** @param {Program} program */
function listFiles(program) {
  const fs = program.FS;
  /** @param {string} path */
  const downloadButton = (path) => button("Download", () => download(fs, path));
  /**
   * @param {string} path
   * @param {string} label
   */
  const deleteButton = (path, label) =>
    button("Delete", () => {
      if (!confirm(`Delete ${label} from this browser?`)) return;
      fs.unlink(path);
      program.page.storeFiles();
      listFiles(program);
    });
  element("replays", HTMLElement).replaceChildren(
    ...rowsOf(fs, `${dataFolder}/replays`, /\.replay$/, labelOfReplay, (path) => [
      downloadButton(path),
    ]),
  );
  element("levels", HTMLElement).replaceChildren(
    ...rowsOf(fs, `${dataFolder}/levels`, /\.toml$/i, String, (path, label) => [
      downloadButton(path),
      deleteButton(path, label),
    ]),
  );
}

/** @param {Program} program */
export function enableFilesDialog(program) {
  const show = element("show-files", HTMLButtonElement);
  show.disabled = false;
  show.onclick = () => {
    listFiles(program);
    showDialog(element("files", HTMLDialogElement));
  };
}
