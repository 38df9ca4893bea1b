// Measures how well the tactical AI performs, on seeds that the tests do not use.
#pragma once

namespace toroids::bench {

/// Continues bench_planner()'s table, with the problems that the game's own ships pose in play.
void bench_game_domains();

/// Returns whether every target is met.
bool bench_minds();
/// Defined in fights.cpp.
bool bench_fights();

}  // namespace toroids::bench
