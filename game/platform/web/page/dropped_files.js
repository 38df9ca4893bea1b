// Takes in files that are dropped on the page or chosen in the Files dialog. A level is kept among
// the player's own. The game then opens the last file, and reports anything that is wrong with it.
import { element, showNotice } from "./elements.js";
import { dataFolder, writeFile } from "./file_system.js";

// The game's own limits, checked here so that a huge file is refused before it is read.
const maxLevelMebibytes = 2;
const maxReplayMebibytes = 512;

const scratchFolder = "/tmp/dropped";

/**
 * Returns where to keep a level, so that it replaces no different level of the same name.
 * @param {MemoryFileSystem} fs
 * @param {string} stem
 * @param {Uint8Array} bytes
 */
function pathForLevel(fs, stem, bytes) {
  for (let copy = 1; ; ++copy) {
    const path = `${dataFolder}/levels/${stem}${copy > 1 ? `-${copy}` : ""}.toml`;
    if (!fs.analyzePath(path).exists || indexedDB.cmp(fs.readFile(path), bytes) === 0) return path;
  }
}

/**
 * Copies a file into the program's file system, and returns its path there.
 * @param {MemoryFileSystem} fs
 * @param {File} file
 */
async function copyIn(fs, file) {
  // Notepad and some browsers add ".txt" to a name.
  const stem = /^\.*(.+)\.toml(\.txt)?$/i.exec(file.name)?.[1];
  const limit = stem ? maxLevelMebibytes : maxReplayMebibytes;
  if (file.size > limit * 2 ** 20) throw new Error(`it is over ${limit} MiB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const path = stem ? pathForLevel(fs, stem, bytes) : `${scratchFolder}/${file.name}`;
  writeFile(fs, path, bytes);
  return path;
}

/**
 * @param {Program} program
 * @param {File[]} files
 */
async function openFiles(program, files) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  showNotice("");
  let last;
  for (const file of files) {
    try {
      last = await copyIn(program.FS, file);
    } catch (error) {
      const cause = error instanceof DOMException ? "it is a folder, or cannot be read" : error;
      showNotice(`${file.name} was not opened: ${cause instanceof Error ? cause.message : cause}.`);
    }
  }
  program.page.storeFiles();
  if (last) program.ccall("toroids_drop_file", null, ["string"], [last]);
}

/** @param {Program} program */
export function acceptFiles(program) {
  const target = element("drop-target", HTMLElement);
  window.ondragover = (event) => {
    event.preventDefault();
    target.hidden = !event.dataTransfer?.types.includes("Files");
  };
  window.ondragleave = () => void (target.hidden = true);
  window.ondrop = (event) => {
    event.preventDefault();
    target.hidden = true;
    void openFiles(program, [...(event.dataTransfer?.files ?? [])]);
  };

  const chooser = element("file-chooser", HTMLInputElement);
  element("choose-file", HTMLElement).onclick = () => chooser.click();
  chooser.onchange = () => {
    void openFiles(program, [...(chooser.files ?? [])]);
    chooser.value = "";
  };
}
