// Stress levels. Each has the usual arena size, and exceeds the arena's capacity in a different
// way. The tests check that they stay within bounds, and the benchmark times them.
#pragma once

#include <string>
#include <vector>

namespace toroids::test {

struct CrowdedLevel {
    std::string name;
    std::string toml;
};

std::vector<CrowdedLevel> crowded_levels();

}  // namespace toroids::test
