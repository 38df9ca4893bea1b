// Usage: node run_speech.mjs SITE_FOLDER
// Runs the site's speech.js as a Web Worker would. Posts the standard input to it as a request, and
// writes its reply to the standard output.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";

const script = pathToFileURL(`${process.argv[2]}/speech.js`);
const worker = {
  WorkerGlobalScope: class {},
  location: script,
  URL,
  console,
  performance,
  setTimeout,
  WebAssembly,
  fetch: async (file) =>
    new Response(readFileSync(new URL(file, script)), {
      headers: { "Content-Type": "application/wasm" },
    }),
  // The first message says that the program is ready.
  postMessage() {
    worker.postMessage = (reply) => process.stdout.write(reply);
    setTimeout(() => worker.onmessage({ data: readFileSync(0) }));
  },
};
worker.self = worker;
runInNewContext(readFileSync(script, "utf8"), worker);
