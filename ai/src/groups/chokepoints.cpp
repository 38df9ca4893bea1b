// The state machine of a formation passing a gate:
// No -> Nearing -> (GivingWay -> Nearing) -> (Rallying) -> No.
#include "marching_steps.hpp"

namespace toroids::ai {
namespace {

// A replanned route may leave the gate out for a moment, so the phase is held for this long.
constexpr float phase_hold_seconds = 0.8f;
// A rally waits this long for each member, and then goes on without the missing ones.
constexpr float rally_seconds = 2;

class ChokepointTraversal {
public:
    ChokepointTraversal(Formation& formation, const FormationContext& context,
                        const FormationGoal& goal, float radius)
        : formation_(formation),
          context_(context),
          goal_(goal),
          space_(context.map.terrain.space),
          range_(context.policy.gate_range),
          radius_(radius) {}

    ChokepointPhase next() {
        if (goal_.escortee || context_.policy.movement == Movement::Offsets)
            return ChokepointPhase::No;
        if (formation_.chokepoint_phase == ChokepointPhase::No ||
            formation_.crossing.gate >= context_.gates.size())
            return begin();
        if (formation_.chokepoint_phase == ChokepointPhase::Rallying)
            return are_all_through() || context_.now >= formation_.phase_until
                       ? ChokepointPhase::No
                       : ChokepointPhase::Rallying;
        const bool before_gate = !is_beyond(formation_.anchor.at, 0);
        if (goal_.signal == Signal::GiveWay && before_gate) return ChokepointPhase::GivingWay;
        if (formation_.chokepoint_phase == ChokepointPhase::GivingWay)
            return hold_for(phase_hold_seconds, ChokepointPhase::Nearing);
        if (gate_ahead(2 * range_) != formation_.crossing)
            return is_done() ? ChokepointPhase::No : ChokepointPhase::Nearing;

        const bool rallies = context_.policy.chokepoint == Chokepoint::Wait && !formation_.cramped;
        return rallies && before_gate && gate_ahead(range_ / 2)
                   ? rally()
                   : hold_for(phase_hold_seconds, ChokepointPhase::Nearing);
    }

private:
    ChokepointPhase begin() {
        const auto crossing = gate_ahead(range_);
        if (!crossing ||
            context_.gates[crossing->gate].width > 2 * (formation_.half_width() + 2 * radius_))
            return ChokepointPhase::No;
        formation_.crossing = *crossing;
        const Vec2 way = rally_offset();
        // A rally point more than half way round the world would be before the gate again.
        formation_.cramped =
            !context_.map.terrain.is_open({gate(), way}, radius_) ||
            length(space_.displacement(gate(), space_.moved(gate(), way)) - way) > radius_;
        return hold_for(phase_hold_seconds, ChokepointPhase::Nearing);
    }

    // Parks the anchor beyond the gate, with room behind it for the whole shape.
    ChokepointPhase rally() {
        const Vec2 way = context_.map.terrain.reach({gate(), rally_offset()}, radius_);
        formation_.anchor = {space_.moved(gate(), way)};
        formation_.heading = angle_of(formation_.crossing.course(context_.gates));
        formation_.cruise = {};
        formation_.trail = {};
        formation_.navigator = {};
        return hold_for(rally_seconds * static_cast<float>(context_.members.size() + 1),
                        ChokepointPhase::Rallying);
    }

    // Called when the gate is no longer ahead: either the anchor is through, or the goal has
    // changed.
    bool is_done() const {
        if (are_all_through()) return true;
        if (context_.now < formation_.phase_until) return false;
        const bool strung_out = std::ranges::any_of(context_.members, [&](const Member& member) {
            return is_beyond(member.mover.at, -2 * radius_);
        });
        // A formation that stops just beyond the gate would leave its tail on the other side for
        // ever.
        const bool halted = is_settling(formation_, context_, goal_, radius_) ||
                            length(formation_.cruise) < radius_ / 4;
        return !strung_out || halted ||
               space_.distance(formation_.anchor.at, gate()) > formation_.depth() + range_;
    }

    bool are_all_through() const {
        return std::ranges::all_of(context_.members, [&](const Member& member) {
            // The formation does not wait for a ship that is far from the gate.
            return is_beyond(member.mover.at, 2 * radius_) ||
                   space_.distance(member.mover.at, gate()) > formation_.depth() + 2 * range_;
        });
    }

    ChokepointPhase hold_for(float seconds, ChokepointPhase phase) {
        constexpr float max_ticks = 1e6f;
        const float ticks =
            context_.seconds > 0 ? std::min(seconds / context_.seconds, max_ticks) : 0;
        formation_.phase_until = context_.now + Ticks{static_cast<std::int32_t>(ticks)};
        return phase;
    }

    Point gate() const { return context_.gates[formation_.crossing.gate].centre; }
    Vec2 rally_offset() const {
        return formation_.crossing.course(context_.gates) * (formation_.depth() + 6 * radius_);
    }
    bool is_beyond(Point at, float by) const {
        return formation_.crossing.distance(space_, context_.gates, at) < -by;
    }
    std::optional<Crossing> gate_ahead(float range) const {
        return next_crossing(space_, context_.gates, formation_.navigator.plan.route,
                             formation_.anchor.at, range);
    }

    Formation& formation_;
    const FormationContext& context_;
    const FormationGoal& goal_;
    const Space& space_;
    float range_;
    float radius_;
};

}  // namespace

bool wants_column(const Formation& formation, const FormationPolicy& policy) {
    return formation.chokepoint_phase == ChokepointPhase::Nearing &&
           (policy.chokepoint == Chokepoint::FallIn ||
            (policy.chokepoint == Chokepoint::Wait && formation.cramped));
}

void pass_gates(Formation& formation, const FormationContext& context, FormationGoal& goal,
                float radius) {
    formation.chokepoint_phase = ChokepointTraversal(formation, context, goal, radius).next();
    if (formation.chokepoint_phase != ChokepointPhase::GivingWay) return;
    goal.goal = {holding_point(context.map.terrain, context.gates, formation.crossing,
                               0.7f * context.policy.gate_range,
                               formation.half_width() + 5 * radius, radius)};
    goal.stops = true;
    goal.face = angle_of(formation.crossing.course(context.gates));
}

}  // namespace toroids::ai
