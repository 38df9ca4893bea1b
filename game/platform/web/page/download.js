// Downloads the program, and moves the loading bar.
import { element } from "./elements.js";

/**
 * The bar's length is the file's own size, which the build writes into the page. A host that
 * compresses the file reports another.
 * @returns {Promise<ArrayBuffer>}
 */
export async function downloadProgram() {
  const bar = element("loading", HTMLProgressElement);
  const response = await fetch("toroids.wasm");
  if (!response.ok || !response.body)
    throw new Error(`toroids.wasm could not be fetched (HTTP ${response.status})`);
  const counter = new TransformStream({
    transform(/** @type {Uint8Array} */ chunk, output) {
      bar.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}
