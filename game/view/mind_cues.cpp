// The effects and sounds of AI decisions, and the views of the current radio line and call-out.
#include "brains/planning/decision_maker.hpp"
#include "sim/combat/call_outs.hpp"
#include "sim/combat/gadgets.hpp"
#include "view/compose_frame.hpp"
#include "view/event_cues.hpp"
#include "view/palette.hpp"
#include "view/ship_view.hpp"
#include "view/sound_placement.hpp"

namespace toroids {
namespace {

class MindCueBuilder {
public:
    MindCueBuilder(const Match& match, Frame& frame)
        : world_(match.world), content_(*match.content), frame_(frame) {}

    void operator()(const StateTrace& trace) {
        if (const Ship* ship = find_by_id(world_.ships, trace.ship.ship))
            play_state_entry_sounds(content_.assets.brains[trace.brain], trace.change,
                                    ship->body.at);
    }

    void operator()(const MindTrace& trace) {
        const auto* started = std::get_if<mind_event::BehaviourStarted>(&trace.event);
        const Ship* ship = find_by_id(world_.ships, trace.ship.ship);
        if (started != nullptr && ship != nullptr)
            play(behaviour_at(*content_.assets.brains[trace.brain].decision_maker, started->index)
                     .sound,
                 ship->body.at);
    }

    // Plays the sounds of a squad's states and orders, and shows a ring on a new leader.
    void operator()(const SquadMind& squad, const SquadEvent& event) {
        const SquadDef& def = content_.level.squads[squad.def_id];
        const Point at = squad.formation->anchor.at;
        if (const auto* promotion = std::get_if<squad_event::LeaderPromoted>(&event)) {
            if (const Ship* leader = find_by_id(world_.ships, promotion->leader))
                frame_.effects.push_back(
                    {VisualEffect::Kind::Ring, leader->body.at, {}, palette::gold, 70});
        } else if (const auto* order = std::get_if<squad_event::TaskAssigned>(&event)) {
            const SquadPlaybook& book = content_.assets.playbooks[*def.playbook];
            play(book.task_def(order->plan.tree[order->entry].task).sound, at);
        } else if (const auto* change = std::get_if<ai::StateChange>(&event)) {
            play_state_entry_sounds(content_.assets.doctrines[def.doctrine], *change, at);
        }
    }

private:
    void play(std::optional<SoundId> sound, Point at) {
        const SoundPanAndGain placement = place_sound(world_, at, frame_.spectator_view);
        if (sound) frame_.sounds.push_back({*sound, placement.pan, placement.gain});
    }

    void play_state_entry_sounds(const auto& definition, const ai::StateChange& change, Point at) {
        for (const ai::StateId state : ai::newly_entered(*definition.machine, change))
            play(definition.behaviour(state).sound, at);
    }

    const World& world_;
    const GameContent& content_;
    Frame& frame_;
};

}  // namespace

void add_mind_cues(const Match& match, const TickReport& report, Frame& frame) {
    MindCueBuilder builder(match, frame);
    for (const StateTrace& trace : report.state_traces) builder(trace);
    for (const MindTrace& trace : report.mind_traces) builder(trace);
    for (const SquadTrace& trace : report.squad_traces) {
        const SquadMind* squad = find_by_id(match.squads, trace.squad);
        if (squad != nullptr && squad->formation) builder(*squad, trace.event);
    }
}

std::optional<RadioLineView> current_radio_line(const Match& match) {
    const auto& line = match.radio.channel.on_air;
    if (!line) return std::nullopt;
    const GameContent& content = *match.content;
    RadioLineView view{.began = line->began,
                       .seconds = to_seconds(line->ends - line->began),
                       .ship = line->request.speaker,
                       .text = line->text,
                       .colour = palette::gold,
                       .voice_params = content.assets.radio.control};
    if (!view.ship) return view;
    const Ship& ship = *find_by_id(match.world.ships, static_cast<ShipId>(*view.ship));
    const RadioPersona& persona = type_of(ship, content).persona;
    view.call_sign = persona.call_sign(ship.call_sign);
    view.colour = ship_colour(content, ship.identity());
    view.voice_params = persona.voice_params;
    view.pan = place_sound(match.world, ship.body.at).pan;
    return view;
}

std::optional<CallOutView> active_call_out(const Match& match) {
    constexpr Ticks closing{15};
    const World& world = match.world;
    const auto latest = std::ranges::max_element(world.players, {}, [](const PlayerState& player) {
        return player.call_out ? player.call_out->at : Ticks{-1};
    });
    if (latest == world.players.end() || !latest->call_out) return std::nullopt;
    const TargetCallOut& call = *latest->call_out;
    const auto entity = locate_target(world, *match.content, call.target);
    // If no wingman can act on the call-out, it is shown only briefly.
    const bool has_wingman = std::ranges::any_of(world.ships, [&](const Ship& ship) {
        return wingman_leader(world, *match.content, ship) != nullptr;
    });
    if (!entity || (!has_wingman && world.now - call.at > warning_time)) return std::nullopt;
    return CallOutView{{entity->at, entity->velocity},
                       entity->radius,
                       time_fraction(world.now - call.at, closing)};
}

}  // namespace toroids
