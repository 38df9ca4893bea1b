// node run_wasm.cjs ARGS...: runs the site's own program as `toroids ARGS...`. It has no access to
// the disk, so each argument that names a replay is copied in before, and out afterwards.
const fs = require("node:fs");
const path = require("node:path");

const createToroids = require("../../build/web/toroids.js");

createToroids().then((program) => {
  const words = process.argv.slice(2);
  const replays = words.filter((word) => word.endsWith(".replay"));
  for (const file of replays) {
    program.FS.mkdirTree(path.dirname(file));
    if (fs.existsSync(file)) program.FS.writeFile(file, fs.readFileSync(file));
  }
  process.exitCode = program.callMain(words);
  for (const file of replays.filter((each) => !fs.existsSync(each)))
    fs.writeFileSync(file, program.FS.readFile(file));
});
