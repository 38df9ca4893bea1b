// Reads and writes the program's files, which are in memory.

/** The same as platform::user_data_folder(). */
export const dataFolder = "/data";

/**
 * Returns the paths of the files in `folder` and below it.
 * @param {MemoryFileSystem} fs
 * @param {string} folder
 * @returns {string[]}
 */
export function filesIn(fs, folder) {
  if (!fs.analyzePath(folder).exists) return [];
  return fs
    .readdir(folder)
    .filter((name) => name !== "." && name !== "..")
    .map((name) => `${folder}/${name}`)
    .flatMap((path) => (fs.isDir(fs.stat(path).mode) ? filesIn(fs, path) : [path]));
}

/**
 * @param {MemoryFileSystem} fs
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function writeFile(fs, path, bytes) {
  fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  fs.writeFile(path, bytes);
}
