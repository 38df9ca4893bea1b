#include "toroids/ai/groups/formation.hpp"

#include "toroids/ai/groups/assignment.hpp"

namespace toroids::ai {
namespace {

template <class Measure>
float max_over_slots(const Formation& formation, Measure measure) {
    float largest = 0;
    for (const Formation::SlotAssignment& slot : formation.posts)
        largest = std::max(largest, measure(slot.offset));
    return largest;
}

}  // namespace

const Formation::SlotAssignment* Formation::post_of(std::uint32_t agent) const {
    const auto found = std::ranges::find(posts, agent, &SlotAssignment::agent);
    return found != posts.end() ? &*found : nullptr;
}

float Formation::half_width() const {
    return max_over_slots(*this, [](Vec2 offset) { return std::abs(offset.y); });
}

float Formation::depth() const {
    return max_over_slots(*this, [](Vec2 offset) { return -offset.x; });
}

float Formation::reach() const {
    return max_over_slots(*this, [](Vec2 offset) { return length(offset); });
}

void assign_posts(const Space& space, Formation& formation, const FormationShape& shape,
                  std::span<const Member> members) {
    const FormationSlots slots = lay_out(shape, members.size());
    const BreadcrumbTrail::Spot front{formation.anchor.at, direction(formation.heading)};
    formation.bends = shape.pattern == Pattern::Column && !shape.each;
    SmallVector<Point, 16> places;
    for (const FormationSlot& slot : slots) {
        places.push_back(formation.bends
                             ? formation.trail.behind(space, front, -slot.offset.x).at
                             : space.moved(front.at, along(front.forward, slot.offset)));
    }

    const double same_slot_bonus = static_cast<double>(shape.spacing) * shape.spacing;
    // This is at least the square of twice the greatest distance in the world.
    const double beyond_any_distance =
        length_squared(space.size() * (space.has_edges() ? 2.0f : 1.0f));
    const double wrong_role_penalty = beyond_any_distance * static_cast<double>(members.size());
    const double leader_moved_penalty =
        wrong_role_penalty * static_cast<double>(members.size() + 1);
    const auto cost_of = [&](std::size_t member_index, std::size_t slot) {
        const Member& member = members[member_index];
        const Formation::SlotAssignment* held = formation.post_of(member.agent);
        double cost = length_squared(space.displacement(member.mover.at, places[slot]));
        if (held && held->offset == slots[slot].offset) cost -= same_slot_bonus;
        if (slots[slot].role && slots[slot].role != member.role) cost += wrong_role_penalty;
        if (member.agent == formation.leader && slot != 0) cost += leader_moved_penalty;
        return cost;
    };
    const AssignmentSolution agent_by_slot = assign(members.size(), std::cref(cost_of));

    formation.posts.clear();
    formation.posts.reserve(slots.size());
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        const Member& member = members[agent_by_slot[slot]];
        formation.posts.push_back({member.agent, slots[slot].offset,
                                   kept_inside(space, {places[slot], {}, member.mover.radius})});
    }
    formation.leader =
        members.empty() ? std::nullopt : std::optional(formation.posts.front().agent);
}

}  // namespace toroids::ai
