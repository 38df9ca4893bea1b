// Usage: node run_speech.mjs SITE_FOLDER [--hold-voices]
// Runs the site's speech.js as a Web Worker would. Posts the standard input to it as a request, and
// writes its reply to the standard output. With --hold-voices, the voices never finish downloading.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createContext, runInContext } from "node:vm";

const site = pathToFileURL(`${process.argv[2]}/`);
const holdsVoices = process.argv[3] === "--hold-voices";
const read = (file) => readFileSync(new URL(file, site));

// Each program sets `onmessage` when it starts: first the chirps, and then the voices.
let programsToWaitFor = holdsVoices ? 1 : 2;

const worker = createContext({
  WorkerGlobalScope: class {},
  location: new URL("speech.js", site),
  URL,
  WebAssembly,
  atob,
  console,
  performance,
  setTimeout,
  reportError: console.error,
  importScripts: (file) => runInContext(read(file).toString(), worker),
  fetch: async (file) =>
    holdsVoices
      ? new Promise(() => {})
      : new Response(read(file), { headers: { "Content-Type": "application/wasm" } }),
  postMessage: (bytes) => process.stdout.write(bytes),
  set onmessage(listener) {
    if (--programsToWaitFor === 0) setTimeout(() => listener({ data: readFileSync(0) }));
  },
});
runInContext("self = globalThis; importScripts('speech.js')", worker);
