#pragma once

namespace toroids::bench {

/// The time to scrub, the memory of a history, the size of a replay, and the time to reload.
bool bench_history();

}  // namespace toroids::bench
