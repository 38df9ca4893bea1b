// The functions that background_worker.cpp declares. Emscripten links them into toroids.js.
/* global addToLibrary, workers, wasmTable, HEAPU8, UTF8ToString */
addToLibrary({
  $workers: {},

  worker_start__deps: ["$workers", "$wasmTable", "$UTF8ToString"],
  worker_start: (owner, program, onEvent) => {
    const script = UTF8ToString(program);
    const worker = new Worker(script);
    workers[owner] = { worker };
    worker.onmessage = ({ data }) => {
      workers[owner].reply = data;
      wasmTable.get(onEvent)(owner, false, data.length);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      console.warn(`toroids: ${script} failed (${event.message ?? "it could not be loaded"})`);
      wasmTable.get(onEvent)(owner, true, 0);
    };
  },

  worker_post: (owner, request, size) =>
    workers[owner].worker.postMessage(HEAPU8.slice(request, request + size)),

  worker_copy_reply: (owner, reply) => HEAPU8.set(workers[owner].reply, reply),

  worker_stop: (owner) => {
    const { worker } = workers[owner];
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    delete workers[owner];
  },
});
