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

class MindCuer {
public:
    MindCuer(const Match& match, Frame& frame)
        : world_(match.world), content_(*match.content), frame_(frame) {}

    void operator()(const StateTrace& trace) {
        if (const Ship* ship = find_by_id(world_.ships, trace.ship.ship))
            play_entries(content_.assets.brains[trace.brain], trace.change, ship->body.at);
    }

    void operator()(const MindTrace& trace) {
        const auto* began = std::get_if<mind_event::BehaviourStarted>(&trace.news);
        const Ship* ship = find_by_id(world_.ships, trace.ship.ship);
        if (began != nullptr && ship != nullptr)
            play(conduct_of(*content_.assets.brains[trace.brain].decider, began->index).sound,
                 ship->body.at);
    }

    // Plays the sounds of a squad's states and orders, and shows a ring on a new leader.
    void operator()(const SquadMind& squad, const SquadEvent& news) {
        const SquadDef& plan = content_.level.squads[squad.plan];
        const Point at = squad.formation->anchor.at;
        if (const auto* promotion = std::get_if<squad_event::LeaderPromoted>(&news)) {
            if (const Ship* leader = find_by_id(world_.ships, promotion->leader))
                frame_.effects.push_back(
                    {VisualEffect::Kind::Ring, leader->body.at, {}, palette::gold, 70});
        } else if (const auto* order = std::get_if<squad_event::TaskAssigned>(&news)) {
            const SquadPlaybook& book = content_.assets.playbooks[*plan.playbook];
            play(book.play(order->plan.tree[order->entry].task).sound, at);
        } else if (const auto* change = std::get_if<ai::StateChange>(&news)) {
            play_entries(content_.assets.doctrines[plan.doctrine], *change, at);
        }
    }

private:
    void play(std::optional<SoundId> sound, Point at) {
        const SoundPlacement heard = heard_from(world_, at, frame_.gaze);
        if (sound) frame_.sounds.push_back({*sound, heard.pan, heard.gain});
    }

    void play_entries(const auto& definition, const ai::StateChange& change, Point at) {
        for (const ai::StateId state : ai::newly_entered(*definition.machine, change))
            play(definition.behaviour(state).sound, at);
    }

    const World& world_;
    const GameContent& content_;
    Frame& frame_;
};

}  // namespace

void add_mind_cues(const Match& match, const TickReport& report, Frame& frame) {
    MindCuer cuer(match, frame);
    for (const StateTrace& trace : report.traces) cuer(trace);
    for (const MindTrace& trace : report.mind_traces) cuer(trace);
    for (const SquadTrace& trace : report.squad_traces) {
        const SquadMind* squad = find_by_id(match.squads, trace.squad);
        if (squad != nullptr && squad->formation) cuer(*squad, trace.news);
    }
}

std::optional<RadioLineView> line_on_air(const Match& match) {
    const auto& line = match.radio.channel.on_air;
    if (!line) return std::nullopt;
    const GameContent& content = *match.content;
    RadioLineView view{.began = line->began,
                       .seconds = to_seconds(line->ends - line->began),
                       .ship = line->request.speaker,
                       .text = line->text,
                       .colour = palette::gold,
                       .timbre = content.assets.radio.control};
    if (!view.ship) return view;
    const Ship& ship = *find_by_id(match.world.ships, static_cast<ShipId>(*view.ship));
    const RadioPersona& persona = type_of(ship, content).persona;
    view.call_sign = persona.call_sign(ship.sign);
    view.colour = ship_colour(content, ship.owner());
    view.timbre = persona.timbre;
    view.pan = heard_from(match.world, ship.body.at).pan;
    return view;
}

std::optional<CallOutView> call_in_force(const Match& match) {
    constexpr Ticks closing{15};
    const World& world = match.world;
    const auto latest = std::ranges::max_element(world.players, {}, [](const PlayerState& player) {
        return player.call ? player.call->at : Ticks{-1};
    });
    if (latest == world.players.end() || !latest->call) return std::nullopt;
    const CallOut& call = *latest->call;
    const auto thing = locate(world, *match.content, call.target);
    // If no wingman can act on the call-out, it is shown only briefly.
    const bool is_heeded = std::ranges::any_of(world.ships, [&](const Ship& ship) {
        return lead_of(world, *match.content, ship) != nullptr;
    });
    if (!thing || (!is_heeded && world.now - call.at > warning_time)) return std::nullopt;
    return CallOutView{
        {thing->at, thing->velocity}, thing->radius, share(world.now - call.at, closing)};
}

}  // namespace toroids
