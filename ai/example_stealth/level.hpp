// The level: a navigation map and some marked places, read from a grid of text.
#pragma once

#include <toroids/ai/navigation/grid_map.hpp>
#include <vector>

namespace stealth {

namespace ai = toroids::ai;

inline constexpr float cell_size = 30;

class Level {
public:
    Level();

    const ai::GridMap& map() const { return map_; }
    const ai::Space& space() const { return map_.terrain.space; }

    /// The centres of the cells that have this symbol, in reading order.
    std::vector<ai::Point> places(char symbol) const;
    ai::Point place(char symbol) const { return places(symbol).at(0); }
    /// How many times longer it takes to walk here than on dry ground.
    float slowness(ai::Point at) const;

    /// Changes the map. Sight passes through at once, and agents whose routes gain by it replan.
    void open_door();

private:
    ai::GridMap map_;
};

}  // namespace stealth
