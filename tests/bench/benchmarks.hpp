// The benchmarks that need only one declaration each. Each prints its figures, and returns whether
// they meet their targets.
#pragma once

namespace toroids::bench {

bool bench_ace();
bool bench_armada();
bool bench_capacity();
bool bench_crowds();
bool bench_duels();
bool bench_flocking();
bool bench_frames();
bool bench_loading();
bool bench_navigation();
bool bench_soak();
bool bench_start();
bool bench_starter();

}  // namespace toroids::bench
