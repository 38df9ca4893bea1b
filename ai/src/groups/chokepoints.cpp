// The state machine of a formation passing a gate:
// No -> Nearing -> (GivingWay -> Nearing) -> (Rallying) -> No.
#include "marching_steps.hpp"

namespace toroids::ai {
namespace {

// A replanned route may leave the gate out for a moment, so the phase is held for this long.
constexpr float second_thoughts = 0.8f;
// A rally waits this long for each member, and then goes on without the missing ones.
constexpr float rally_seconds = 2;

class Transit {
public:
    Transit(Formation& formation, const FormationContext& march, const FormationGoal& orders,
            float radius)
        : formation_(formation),
          march_(march),
          orders_(orders),
          torus_(march.map.terrain.torus),
          range_(march.drill.gate_range),
          radius_(radius) {}

    ChokepointPhase next() {
        if (orders_.ward || march_.drill.movement == MovementPolicy::Offsets)
            return ChokepointPhase::No;
        if (formation_.passing == ChokepointPhase::No) return begin();
        if (formation_.passing == ChokepointPhase::Rallying)
            return are_all_through() || march_.now >= formation_.passing_until
                       ? ChokepointPhase::No
                       : ChokepointPhase::Rallying;
        const bool before_it = !is_beyond(formation_.anchor.at, 0);
        if (orders_.signal == TrafficSignal::GiveWay && before_it)
            return ChokepointPhase::GivingWay;
        if (formation_.passing == ChokepointPhase::GivingWay)
            return hold_for(second_thoughts, ChokepointPhase::Nearing);
        if (gate_ahead(2 * range_) != formation_.crossing)
            return is_done() ? ChokepointPhase::No : ChokepointPhase::Nearing;

        const bool rallies =
            march_.drill.chokepoint == ChokepointPolicy::Wait && !formation_.cramped;
        return rallies && before_it && gate_ahead(range_ / 2)
                   ? rally()
                   : hold_for(second_thoughts, ChokepointPhase::Nearing);
    }

private:
    ChokepointPhase begin() {
        const auto crossing = gate_ahead(range_);
        if (!crossing ||
            march_.gates[crossing->gate].width > 2 * (formation_.half_width() + 2 * radius_))
            return ChokepointPhase::No;
        formation_.crossing = *crossing;
        const Vec2 way = way_to_rally();
        // A rally point more than half way round the torus would be before the gate again.
        formation_.cramped =
            !march_.map.terrain.is_open({gate(), way}, radius_) ||
            length(torus_.displacement(gate(), torus_.moved(gate(), way)) - way) > radius_;
        return hold_for(second_thoughts, ChokepointPhase::Nearing);
    }

    // Parks the anchor beyond the gate, with room behind it for the whole shape.
    ChokepointPhase rally() {
        const Vec2 way = march_.map.terrain.reach({gate(), way_to_rally()}, radius_);
        formation_.anchor = {torus_.moved(gate(), way)};
        formation_.heading = angle_of(formation_.crossing.course(march_.gates));
        formation_.cruise = {};
        formation_.trail = {};
        formation_.navigator = {};
        return hold_for(rally_seconds * static_cast<float>(march_.members.size() + 1),
                        ChokepointPhase::Rallying);
    }

    // Called when the gate is no longer ahead: either the anchor is through, or the goal has
    // changed.
    bool is_done() const {
        if (are_all_through()) return true;
        if (march_.now < formation_.passing_until) return false;
        const bool strung_out = std::ranges::any_of(march_.members, [&](const Member& member) {
            return is_beyond(member.mover.at, -2 * radius_);
        });
        // A formation that stops just beyond the gate would leave its tail on the other side for
        // ever.
        const bool halted = is_settling(formation_, march_, orders_, radius_) ||
                            length(formation_.cruise) < radius_ / 4;
        return !strung_out || halted ||
               torus_.distance(formation_.anchor.at, gate()) > formation_.depth() + range_;
    }

    bool are_all_through() const {
        return std::ranges::all_of(march_.members, [&](const Member& member) {
            // The formation does not wait for a ship that is far from the gate.
            return is_beyond(member.mover.at, 2 * radius_) ||
                   torus_.distance(member.mover.at, gate()) > formation_.depth() + 2 * range_;
        });
    }

    ChokepointPhase hold_for(float seconds, ChokepointPhase passing) {
        formation_.passing_until =
            march_.now + Ticks{static_cast<std::int32_t>(seconds / march_.seconds)};
        return passing;
    }

    Point gate() const { return march_.gates[formation_.crossing.gate].centre; }
    Vec2 way_to_rally() const {
        return formation_.crossing.course(march_.gates) * (formation_.depth() + 6 * radius_);
    }
    bool is_beyond(Point at, float by) const {
        return formation_.crossing.distance(torus_, march_.gates, at) < -by;
    }
    std::optional<Crossing> gate_ahead(float range) const {
        return next_crossing(torus_, march_.gates, formation_.navigator.plan.route,
                             formation_.anchor.at, range);
    }

    Formation& formation_;
    const FormationContext& march_;
    const FormationGoal& orders_;
    const Torus& torus_;
    float range_;
    float radius_;
};

}  // namespace

bool wants_column(const Formation& formation, const FormationPolicy& drill) {
    return formation.passing == ChokepointPhase::Nearing &&
           (drill.chokepoint == ChokepointPolicy::FallIn ||
            (drill.chokepoint == ChokepointPolicy::Wait && formation.cramped));
}

void pass_gates(Formation& formation, const FormationContext& march, FormationGoal& orders,
                float radius) {
    formation.passing = Transit(formation, march, orders, radius).next();
    if (formation.passing != ChokepointPhase::GivingWay) return;
    orders.goal = {lay_by(march.map.terrain, march.gates, formation.crossing,
                          0.7f * march.drill.gate_range, formation.half_width() + 5 * radius,
                          radius)};
    orders.stops = true;
    orders.face = angle_of(formation.crossing.course(march.gates));
}

}  // namespace toroids::ai
