// The functions that page_calls.hpp declares. Emscripten links them into toroids.js.
/* global addToLibrary, Module */
addToLibrary({
  page_start_frames: () => Module.page.startFrames(),
  page_store_files: () => Module.page.storeFiles(),
  page_request_full_screen: (isWanted) => Module.page.requestFullScreen(isWanted !== 0),
});
