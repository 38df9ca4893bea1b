// A match for a test: a level from a string or from levels/, and everything that has happened in
// it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "match/match.hpp"

namespace toroids::test {

std::filesystem::path source_dir();
const Assets& shipped_assets();
/// All but the armadas, which take too long to play whole. fleet_test.cpp has those.
std::vector<std::filesystem::path> shipped_levels();

/// "campaign/01" and the rest, in order.
std::vector<std::string> campaign_levels();

std::shared_ptr<const GameContent> level_from(const std::string& toml);
/// The error that reading it gives, or "no fault".
std::string fault_in_level(const std::string& toml);
/// "campaign/01".
std::shared_ptr<const GameContent> shipped_level(const std::string& name);

/// 1 to `count`. Under the sanitizers, which look for other faults and are thirty times slower, a
/// tenth of them. A case that judges a rate over its seeds is tagged [many-plays], and is not run
/// there.
std::vector<std::uint64_t> seeds(std::size_t count);

struct TestMatch {
    template <class EventType>
    struct TimedEvent : EventType {
        Ticks tick;
    };

    /// With no `pilot`, the test flies.
    explicit TestMatch(std::shared_ptr<const GameContent> content, const MatchSetup& setup = {},
                       const std::string& pilot = "");
    explicit TestMatch(const std::string& toml, const MatchSetup& setup = {},
                       const std::string& pilot = "")
        : TestMatch(level_from(toml), setup, pilot) {}

    void tick(const Command& command = {});
    void run(float seconds, const Command& command = {});
    /// Until the level is decided, or `seconds` have passed.
    void finish(float seconds = 300);

    /// By a shot from nobody, on the next tick, which this runs.
    void destroy(ShipId ship);

    World& world() { return match.world; }
    Ship& player();
    /// The first that is not the player's.
    Ship& enemy();
    PlayerState& seat() { return match.world.players.at(0); }
    SquadMind& squad() { return match.squads.at(0); }
    /// The latest of that name, or null.
    SquadMind* squad(const std::string& name);
    std::string state_of(const SquadMind& squad) const;
    /// The ship that flies its pennant, or null.
    const Ship* leader_of(const SquadMind& squad) const;
    const std::string& type_of(const Ship& ship) const {
        return match.content->assets.ships.name(ship.type);
    }
    /// The active state's path: "Attack/Charge".
    std::string state_of(const Ship& ship) const;
    /// Every state that the ship has been in, each followed by a space.
    std::string history_of(ShipId ship) const;

    /// Every line of that concept that has been begun.
    std::vector<ai::Utterance> lines(const std::string& topic) const;

    template <class EventType>
    std::vector<TimedEvent<EventType>> all() const {
        std::vector<TimedEvent<EventType>> found;
        for (const auto& [when, event] : events) {
            if (const auto* happening = std::get_if<EventType>(&event))
                found.push_back({*happening, when});
        }
        return found;
    }

    TickReport report;  ///< of the latest tick
    Match match;
    std::vector<std::pair<Ticks, Event>> events;
    std::vector<StateTrace> traces;
    std::vector<MindTrace> mind_traces;
    std::vector<SquadTrace> squad_traces;
    std::vector<RadioTrace> radio_traces;

private:
    void record();
};

}  // namespace toroids::test
