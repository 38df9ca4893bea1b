// A brain, from assets/brains/: what a ship can sense, and a state machine over what it knows.
#pragma once

#include <memory>
#include <optional>

#include "content/art.hpp"
#include "content/sounds.hpp"
#include "toroids/ai/decide/foraging.hpp"
#include "toroids/ai/fsm/machine.hpp"
#include "toroids/ai/senses/sight.hpp"

namespace toroids {

enum class BrainId : std::uint16_t {};
enum class ActionId : std::uint16_t {};

/// What a state may say about how its action is done.
struct ActionSettings {
    float speed = 1;      ///< a share of top speed
    float range = 300;    ///< to keep from the target
    float lookahead = 1;  ///< seconds
    bool clockwise = true;
};

/// The names that a brain file may use. The brains layer, which gives them meaning, supplies it.
struct Vocabulary {
    struct Action {
        std::vector<std::string_view> settings;  ///< the keys of ActionSettings that it heeds
    };

    ai::Schema facts;
    std::vector<std::string> events;
    Catalogue<ActionId, Action> actions;
};

struct Senses {
    ai::Sight sight{.range = 600};
    bool sees_through_rocks = false;
    bool hunts_rocks = false;
    float hearing = 0;
    float pickup_range = 0;
    Ticks period{6};
    Ticks reaction;
    Ticks memory{240};
    Angle aim_error;
    ai::Lull lull;
};

struct StateBehaviour {
    std::optional<ActionId> action;
    ActionSettings settings;
    std::optional<PoseId> pose;
    std::optional<SoundId> sound;
};

struct Brain {
    bool pilot = false;  ///< whether --pilot may name it
    Senses senses;
    std::shared_ptr<const ai::Machine> machine;
    std::vector<StateBehaviour> behaviours;  ///< by StateId

    const StateBehaviour& behaviour(ai::StateId state) const { return behaviours[index_of(state)]; }
};

struct Assets;
class Table;

void read_senses(Table& table, Senses& senses);

/// The name of the brain that this one extends, which must be in `assets` before it is read.
const Node* parent_brain(const Node& root);
Brain read_brain(const Node& root, const Assets& assets, const Vocabulary& vocabulary);

}  // namespace toroids
