// The benchmark of match history, replays and hot reloading.
#pragma once

namespace toroids::bench {

/// Prints the time to scrub, the memory of a history, the size of a replay, and the time to reload.
/// Returns whether every target is met.
bool bench_history();

}  // namespace toroids::bench
