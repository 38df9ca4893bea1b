// How hard the campaign is, by bots, and whether it is fair.
#pragma once

namespace toroids::bench {

/// Returns whether every target is met.
bool bench_balance();

}  // namespace toroids::bench
