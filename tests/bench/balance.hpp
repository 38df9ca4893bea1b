// Measures the campaign's difficulty and fairness, by playing it with bots.
#pragma once

namespace toroids::bench {

/// Returns whether every target is met.
bool bench_balance();

}  // namespace toroids::bench
