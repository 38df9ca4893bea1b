// A whole game as one value: copy it and you have a snapshot that continues bit for bit.
#pragma once

#include <memory>
#include <span>

#include "brains/squads/squad_think.hpp"
#include "sim/step.hpp"
#include "toroids/ai/barks/channel.hpp"
#include "toroids/ai/debug/sink.hpp"
#include "toroids/ai/decide/attack_tokens.hpp"

namespace toroids {

struct RadioState {
    ai::Channel channel;
    std::vector<std::pair<std::optional<ShipIdentity>, ai::Suppression>>
        unsaid;  ///< the last few, and by whom
};

struct TickScratch;

/// Made when it is first needed. A copy starts without one, so a snapshot does not pay for it.
class LazyTickScratch {
public:
    LazyTickScratch() = default;
    LazyTickScratch(const LazyTickScratch& /*other*/) {}
    LazyTickScratch(LazyTickScratch&&) = default;
    LazyTickScratch& operator=(const LazyTickScratch& other) {
        if (this != &other) made_.reset();
        return *this;
    }
    LazyTickScratch& operator=(LazyTickScratch&&) = default;
    ~LazyTickScratch() = default;

    TickScratch& get(const World& world, const GameContent& content);

private:
    std::shared_ptr<TickScratch>
        made_;  // never shared: it can delete a type that is not known here
};

struct Match {
    std::shared_ptr<const GameContent> content;
    World world;
    MindStore minds;                ///< a ship that a person flies has none
    std::vector<SquadMind> squads;  ///< sorted by id
    MatchDispatcher mail;
    ai::AttackTokens tokens;
    ai::Claims claims;
    std::vector<std::optional<BrainId>> pilots;  ///< for each seat: its autopilot, if it is on
    Random random;                               ///< seeds new minds
    std::vector<DodgeModel> habits;              ///< for each seat
    RadioState radio;
    std::vector<RelayCommand> directives;  ///< from squads' rules, for the next step
    // Working memory, which no result depends on.
    ai::Planner planner;
    LazyTickScratch workspace;
};

struct StateTrace {
    ShipIdentity ship;
    BrainId brain{};
    ai::StateChange change;
};

struct MindTrace {
    ShipIdentity ship;
    BrainId brain{};
    Ticks at;
    MindEvent news;
};

struct SquadTrace {
    SquadId squad{};
    SquadDefId plan{};
    Ticks at;
    SquadEvent news;
};

struct RadioTrace {
    std::optional<ShipIdentity> speaker;  ///< none for the level's own line, or a ship that is gone
    ai::RadioNews news;
};

/// What a tick did. The functions below add to it; the caller empties it.
struct TickReport {
    Events events;
    std::vector<StateTrace> traces;
    std::vector<MindTrace> mind_traces;
    std::vector<SquadTrace> squad_traces;
    std::vector<RadioTrace> radio;
    SystemTimings laps;

    /// Keeps its memory.
    void clear();
};

/// For each seat: its autopilot, unless a person has it.
using SeatPilots = std::array<std::optional<BrainId>, most_seats>;

Match start_match(std::shared_ptr<const GameContent> content, const MatchSetup& setup,
                  const SeatPilots& pilots, TickReport& report);

/// One tick: think(), then advance(). `seats` holds the commands of the people playing; it may be
/// short. Of a seat on autopilot, only the call-out counts: it picks its own upgrades.
void tick(Match& match, std::span<const Command> seats, TickReport& report);

/// The mail is delivered, squads think, ships think, and then their requests are settled. Gives a
/// command for each ship, which lasts until the match thinks again.
std::span<const Command> think(Match& match, std::span<const Command> seats, TickReport& report);

/// Steps the world, tells the minds what happened, runs the squads' rules, and lets somebody speak.
void advance(Match& match, std::span<const Command> commands, TickReport& report);

void set_pilot(Match& match, PlayerSeat seat, std::optional<BrainId> pilot, TickReport& report);
/// Gives a mind to each squad and ship that should have one and does not.
void wake_minds(Match& match, TickReport& report);
void retire_mind(Match& match, const Ship& ship, TickReport& report);

CoordinationState briefing_of(const Match& match, const Ship& ship);

/// The part of the arena that is being looked at closely. A default one is all of it.
struct OverlayRegion {
    Point centre;
    std::optional<Vec2> reach;  ///< to either side

    bool holds(const Torus& torus, Point at) const {
        return !reach || ai::Box{-*reach, *reach}.holds(torus.displacement(centre, at));
    }
};

/// Has every mind in focus draw itself, as it stands.
void explain(const Match& match, ai::DebugSink debug, const OverlayRegion& focus = {});
/// One ship's mind, and its squad's.
void explain(const Match& match, ShipId only, ai::DebugSink debug);
/// Its part for the director and the attack tokens.
void explain_direction(const Match& match, ai::DebugSink debug);

}  // namespace toroids
