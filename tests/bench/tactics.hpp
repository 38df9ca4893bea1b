// How well the ships that think do, on other seeds than the tests use.
#pragma once

namespace toroids::bench {

/// Continues bench_planner()'s table, with the problems that the game's own ships pose in play.
void bench_game_domains();

/// Returns whether every target is met.
bool bench_minds();

}  // namespace toroids::bench
