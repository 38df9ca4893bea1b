// The functions that speech_main.cpp declares. Emscripten links them into speech.js. The page's side
// is game/platform/web/background_worker.cpp.
/* global addToLibrary, received, wasmTable, HEAPU8 */
addToLibrary({
  $received: {},

  speech_listen__deps: ["$received", "$wasmTable"],
  speech_listen: (onRequest) => {
    self.onmessage = ({ data }) => {
      received.request = data;
      wasmTable.get(onRequest)(data.length);
    };
  },

  speech_copy_request: (request) => HEAPU8.set(received.request, request),

  speech_post_reply: (reply, size) => {
    const bytes = HEAPU8.slice(reply, reply + size);
    self.postMessage(bytes, [bytes.buffer]);
  },
});
