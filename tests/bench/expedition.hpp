// The benchmarks of the Expedition. Each prints its figures, and returns whether they meet their
// targets.
#pragma once

namespace toroids::bench {

bool bench_expedition_runs();
bool bench_upgrades();
bool bench_sectors();
bool bench_commander();

}  // namespace toroids::bench
