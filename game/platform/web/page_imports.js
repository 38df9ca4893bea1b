// The functions that page_calls.hpp declares. Emscripten links them into toroids.js.
/* global addToLibrary, Module, UTF8ToString */
addToLibrary({
  page_start_frames: () => Module.page.startFrames(),
  page_store_files: () => Module.page.storeFiles(),
  page_request_full_screen: (isWanted) => Module.page.requestFullScreen(isWanted !== 0),
  page_refresh_seconds: () => Module.page.refreshSeconds(),
  page_lock__deps: ["$UTF8ToString"],
  page_lock: (path) => Module.page.locks.lock(UTF8ToString(path)),
  page_unlock: (lock) => Module.page.locks.unlock(lock),
});
