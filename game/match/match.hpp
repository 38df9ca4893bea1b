// The complete state of a game (world, AI and radio) as one value, and the functions that tick it.
// A copy is a snapshot that continues bit for bit.
#pragma once

#include <memory>
#include <span>
#include <variant>

#include "brains/squads/squad_think.hpp"
#include "content/overlay_layers.hpp"
#include "match/pilot_annotation.hpp"
#include "sim/step.hpp"
#include "toroids/ai/barks/channel.hpp"
#include "toroids/ai/decide/attack_tokens.hpp"

namespace toroids {

struct RadioState {
    ai::Channel channel;
    /// The last few suppressed barks, each with its speaker.
    std::vector<std::pair<std::optional<ShipIdentity>, ai::Suppression>> recent_suppressions;
};

struct TickScratch;

/// A TickScratch that is created on first use. A copy starts without one, so snapshots stay cheap.
class LazyTickScratch {
public:
    LazyTickScratch() = default;
    LazyTickScratch(const LazyTickScratch& /*other*/) {}
    LazyTickScratch(LazyTickScratch&&) = default;
    LazyTickScratch& operator=(const LazyTickScratch& other) {
        if (this != &other) scratch_.reset();
        return *this;
    }
    LazyTickScratch& operator=(LazyTickScratch&&) = default;
    ~LazyTickScratch() = default;

    TickScratch& get(const World& world, const GameContent& content);

private:
    // Never shared. Unlike a unique_ptr, a shared_ptr can delete a type that is incomplete here.
    std::shared_ptr<TickScratch> scratch_;
};

/// An outside program (game/pilots). Its commands reach the match as a person's do.
struct ProgramPilot {
    friend bool operator==(ProgramPilot, ProgramPilot) = default;
};

/// What flies a player's ship in place of a person.
using Autopilot = std::variant<BrainId, ProgramPilot>;

inline bool is_program(const std::optional<Autopilot>& pilot) {
    return pilot && std::holds_alternative<ProgramPilot>(*pilot);
}

inline std::optional<BrainId> brain_of(const std::optional<Autopilot>& pilot) {
    return pilot && !is_program(pilot) ? std::optional(std::get<BrainId>(*pilot)) : std::nullopt;
}

struct Match {
    std::shared_ptr<const GameContent> content;
    World world;
    MindStore minds;                ///< A ship flown by a person or a program has no mind.
    std::vector<SquadMind> squads;  ///< Sorted by id.
    MatchMessageDispatcher dispatcher;
    ai::AttackTokens tokens;
    ai::Claims claims;
    std::vector<std::optional<Autopilot>> pilots;    ///< Each seat's autopilot, if it is on.
    AnnotationsBySeat annotations;                   ///< No result depends on them.
    Random random;                                   ///< Seeds new minds.
    std::vector<PlayerDodgePredictor> dodge_models;  ///< One for each seat.
    RadioState radio;
    /// Issued by squad rules, and applied by the next step.
    std::vector<RelayCommand> relay_commands;
    // Scratch memory. No result depends on its contents.
    ai::Planner planner;
    LazyTickScratch scratch;
};

struct StateTrace {
    ShipIdentity ship;
    BrainId brain{};
    ai::StateChange change;
};

/// A change in the state that a program's label names. A name is empty if there was no label.
struct LabelTrace {
    ShipIdentity ship;
    Ticks at;
    std::string from;
    std::string to;
};

struct MindTrace {
    ShipIdentity ship;
    BrainId brain{};
    Ticks at;
    MindEvent event;
};

struct SquadTrace {
    SquadId squad{};
    SquadDefId def_id{};
    Ticks at;
    SquadEvent event;
};

struct RadioTrace {
    /// Empty for a line from the level's script, or if the ship no longer exists.
    std::optional<ShipIdentity> speaker;
    ai::RadioNews event;
};

/// The events, AI traces and timings of a tick. The functions below append to it, and the caller
/// clears it.
struct TickReport {
    Events events;
    std::vector<StateTrace> state_traces;
    std::vector<LabelTrace> label_traces;
    std::vector<MindTrace> mind_traces;
    std::vector<SquadTrace> squad_traces;
    std::vector<RadioTrace> radio_traces;
    SystemTimings timings;

    /// Empties the report but keeps the vectors' capacity.
    void clear();
};

/// Each seat's autopilot, or nothing if a person flies that seat.
using AutopilotsBySeat = std::array<std::optional<Autopilot>, max_seats>;

Match start_match(std::shared_ptr<const GameContent> content, const MatchSetup& setup,
                  const AutopilotsBySeat& pilots, TickReport& report);

/// Runs one tick: think(), then advance(). `seat_commands` holds the players' input, and may have
/// fewer entries than there are seats. For a seat that a brain flies only the call-out is used: the
/// brain picks its own upgrades.
void tick(Match& match, std::span<const Command> seat_commands, TickReport& report);

/// Delivers messages, updates squad minds and then ship minds, and resolves their requests for
/// attack tokens and gate cells. Returns a command for each ship, valid until the next think().
std::span<const Command> think(Match& match, std::span<const Command> seat_commands,
                               TickReport& report);

/// Steps the world, runs the squads' rules, passes the step's events to the minds, and updates the
/// radio.
void advance(Match& match, std::span<const Command> commands, TickReport& report);

/// Replaces the programs' annotations. Call it before the tick that their commands are for.
void annotate(Match& match, const AnnotationsBySeat& annotations, TickReport& report);

inline bool is_flown_by_program(const Match& match, const Ship& ship) {
    return ship.seat && is_program(match.pilots[index_of(*ship.seat)]);
}

void set_pilot(Match& match, PlayerSeat seat, std::optional<Autopilot> pilot, TickReport& report);
/// Creates a mind for each squad and ship that should have one and does not.
void create_missing_minds(Match& match, TickReport& report);
void remove_mind(Match& match, const Ship& ship, TickReport& report);

SquadAndTokenGrants coordination_of(const Match& match, const Ship& ship);

/// The rectangle of the arena in which overlays are drawn. The default is the whole arena.
struct OverlayRegion {
    Point centre;
    std::optional<Vec2> half_size;  ///< Measured from the centre. Empty means no limit.

    bool contains(const Space& space, Point at) const {
        return !half_size || ai::Box{-*half_size, *half_size}.holds(space.displacement(centre, at));
    }
};

/// Draws the debug overlays of the match, and of every mind inside `region`.
void explain(const Match& match, ai::DebugSink debug, const OverlayRegion& region = {});
/// Draws the debug overlays of one ship's mind and of its squad's.
void explain(const Match& match, ShipId only_ship, ai::DebugSink debug);
/// Draws the annotations of the programs that are flying, or of the one that flies `only_ship`.
void explain_programs(const Match& match, std::optional<ShipId> only_ship, ai::DebugSink debug);
/// Draws the overlay for the director, the attack tokens and the dodge model.
void explain_director(const Match& match, ai::DebugSink debug);

}  // namespace toroids
