// Turns a link's query into a command line, as docs/web.md describes.

// No option that names a file is here, so a link cannot write over a save.
const gameOptions = ["seed", "pilot", "partner", "overlays", "difficulty", "players"];
const levelOptions = ["hull", "arena", "rank"];

/**
 * Other keys are ignored, since sites add their own to the links that they show.
 * @param {string} search
 * @returns {string[]}
 */
export function commandLineFor(search) {
  const query = new URLSearchParams(search);
  /** @param {string[]} names */
  const options = (names) =>
    names.filter((name) => query.get(name)).map((name) => `--${name}=${query.get(name)}`);
  const level = query.get("level");
  if (!level) return options(gameOptions);
  const daily = query.has("daily") ? ["--daily"] : [];
  return ["play", "--ask", ...options([...gameOptions, ...levelOptions]), ...daily, "--", level];
}
