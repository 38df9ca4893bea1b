// The main game fixture: a match on a level from a string or from levels/, with a record of all its
// events and traces.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "match/match.hpp"

namespace toroids::test {

std::filesystem::path source_dir();
const Assets& shipped_assets();
/// Returns every level file except the armadas, which take too long to play in full. fleet_test.cpp
/// covers the armadas.
std::vector<std::filesystem::path> shipped_levels();

/// Returns the names of the campaign levels in order, starting with "campaign/01".
std::vector<std::string> campaign_levels();

std::shared_ptr<const GameContent> level_from(const std::string& toml);
/// Returns the error message from reading the level, or "no fault".
std::string level_error(const std::string& toml);
/// Loads and caches a level from levels/, by a name such as "campaign/01".
std::shared_ptr<const GameContent> shipped_level(const std::string& name);

/// Returns the seeds 1 to `count`. Sanitizer builds look for other bugs and are thirty times
/// slower, so they get only a tenth of the seeds. A case that checks a rate over its seeds is
/// tagged [many-plays], and is not run in those builds.
std::vector<std::uint64_t> seeds(std::size_t count);

struct TestMatch {
    template <class EventType>
    struct TimedEvent : EventType {
        Ticks tick;
    };

    /// With no `pilot`, the commands that the test passes in control the player's ship.
    explicit TestMatch(std::shared_ptr<const GameContent> content, const MatchSetup& setup = {},
                       const std::string& pilot = "");
    explicit TestMatch(const std::string& toml, const MatchSetup& setup = {},
                       const std::string& pilot = "")
        : TestMatch(level_from(toml), setup, pilot) {}

    void tick(const Command& command = {});
    void run(float seconds, const Command& command = {});
    /// Runs until the level has an outcome, or `seconds` have passed.
    void finish(float seconds = 300);

    /// Runs one tick, in which a shot that no ship owns destroys the ship.
    void destroy(ShipId ship);

    World& world() { return match.world; }
    Ship& player();
    /// Returns the first ship that is not a player's.
    Ship& enemy();
    PlayerState& seat() { return match.world.players.at(0); }
    SquadMind& squad() { return match.squads.at(0); }
    /// Returns the most recently created squad of that name, or null.
    SquadMind* squad(const std::string& name);
    std::string state_of(const SquadMind& squad) const;
    /// Returns the squad's leader, or null.
    const Ship* leader_of(const SquadMind& squad) const;
    const std::string& type_of(const Ship& ship) const {
        return match.content->assets.ships.name(ship.type);
    }
    /// Returns the path of the ship's active state, such as "Attack/Charge".
    std::string state_of(const Ship& ship) const;
    /// Returns every state that the ship has been in, each followed by a space.
    std::string state_history_of(ShipId ship) const;

    /// Returns every radio line of that concept that has started playing.
    std::vector<ai::Utterance> lines(const std::string& topic) const;

    template <class EventType>
    std::vector<TimedEvent<EventType>> all() const {
        std::vector<TimedEvent<EventType>> found;
        for (const auto& [when, event] : events) {
            if (const auto* timeline_event = std::get_if<EventType>(&event))
                found.push_back({*timeline_event, when});
        }
        return found;
    }

    TickReport report;  ///< The report of the latest tick.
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
