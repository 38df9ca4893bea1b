// A brain, from assets/brains/: what a ship can sense, and a state machine over what it knows.
#pragma once

#include <memory>
#include <optional>

#include "content/art.hpp"
#include "content/sounds.hpp"
#include "content/vocabulary.hpp"
#include "toroids/ai/decide/foraging.hpp"
#include "toroids/ai/fsm/machine.hpp"
#include "toroids/ai/navigation/navigator.hpp"
#include "toroids/ai/senses/sight.hpp"
#include "toroids/ai/staging/script.hpp"
#include "toroids/ai/steering/flocking.hpp"

namespace toroids {

enum class BrainId : std::uint16_t {};

struct Senses {
    ai::Sight sight{.range = 600};
    bool sees_through_cover = false;
    bool hunts_rocks = false;
    float hearing = 0;
    float scent = 0;       ///< how far off it smells a player's engine trail
    float neighbours = 0;  ///< how far off it keeps track of its own kind
    float pickup_range = 0;
    Ticks period{6};
    Ticks reaction;
    Ticks memory{240};
    Angle aim_error;
    ai::Lull lull;
};

/// What a ship keeps saying to the allies within `range`, for as long as it is in a state.
struct Call {
    enum class Kind : std::uint8_t { Alarm, Escort, MakeWay };

    Kind kind = Kind::Alarm;
    float range = 700;
};

struct StateBehaviour {
    std::optional<Task> task;
    std::optional<ai::Script<Task>> script;
    std::optional<Call> call;
    std::optional<PoseId> pose;
    std::optional<SoundId> sound;
};

struct Brain {
    bool pilot = false;          ///< whether --pilot may name it
    bool keeps_station = false;  ///< whether any of its states would, so that it can be in a squad
    Senses senses;
    ai::Flocking flocking;
    ai::Wayfinding wayfinding;
    std::shared_ptr<const ai::Machine> machine;
    std::vector<StateBehaviour> behaviours;  ///< by StateId

    const StateBehaviour& behaviour(ai::StateId state) const { return behaviours[index_of(state)]; }
};

/// By ai::Strategy.
inline const std::array<std::string, 4> search_names{"a_star", "uniform_cost", "breadth_first",
                                                     "depth_first"};

struct Assets;
class Table;

void read_senses(Table& table, Senses& senses);
void read_flocking(Table& table, ai::Flocking& flocking);
void read_wayfinding(Table& table, ai::Wayfinding& wayfinding);

/// The name of the brain that this one extends, which must be in `assets` before it is read.
const Node* parent_brain(const Node& root);
Brain read_brain(const Node& root, const Assets& assets, const Words& words);

}  // namespace toroids
