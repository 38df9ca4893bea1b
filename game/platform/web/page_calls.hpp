// The calls between the program and its page. page_imports.js passes the first group on to the
// page. cmake/Web.cmake exports the second.
#pragma once

extern "C" {

/// Asks the page to call toroids_run_frame() before each time that it paints.
void page_start_frames();
/// Asks the page to copy the changed files of the data folder to the browser's storage.
void page_store_files();
void page_request_full_screen(bool is_wanted);
double page_refresh_seconds();
/// Returns a number for page_unlock(), or -1 if the path is locked already, in any tab.
int page_lock(const char* path);
void page_unlock(int lock);

/// Returns -1 while the game goes on, and then its exit status.
int toroids_run_frame();
void toroids_request_quit();
void toroids_drop_file(const char* path);
void toroids_report_full_screen(bool is_full_screen);
}
