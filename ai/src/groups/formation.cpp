#include "toroids/ai/groups/formation.hpp"

#include "toroids/ai/groups/assignment.hpp"

namespace toroids::ai {
namespace {

template <class Measure>
float greatest(const Formation& formation, Measure measure) {
    float most = 0;
    for (const Formation::SlotAssignment& post : formation.posts)
        most = std::max(most, measure(post.offset));
    return most;
}

}  // namespace

const Formation::SlotAssignment* Formation::post_of(std::uint32_t agent) const {
    const auto found = std::ranges::find(posts, agent, &SlotAssignment::agent);
    return found != posts.end() ? &*found : nullptr;
}

float Formation::half_width() const {
    return greatest(*this, [](Vec2 offset) { return std::abs(offset.y); });
}

float Formation::depth() const {
    return greatest(*this, [](Vec2 offset) { return -offset.x; });
}

float Formation::reach() const {
    return greatest(*this, [](Vec2 offset) { return length(offset); });
}

void assign_posts(const Torus& torus, Formation& formation, const FormationShape& shape,
                  std::span<const Member> members) {
    const FormationSlots slots = lay_out(shape, members.size());
    const BreadcrumbTrail::TrailPoint front{formation.anchor.at, direction(formation.heading)};
    formation.bends = shape.pattern == Pattern::Column && !shape.each;
    SmallVector<Point, 16> places;
    for (const FormationSlot& slot : slots) {
        places.push_back(formation.bends
                             ? formation.trail.behind(torus, front, -slot.offset.x).at
                             : torus.moved(front.at, along(front.forward, slot.offset)));
    }

    const double loyalty = static_cast<double>(shape.spacing) * shape.spacing;
    const double wrong_role =
        static_cast<double>(length_squared(torus.size())) * static_cast<double>(members.size());
    const double usurping = wrong_role * static_cast<double>(members.size() + 1);
    const auto cost_of = [&](std::size_t who, std::size_t slot) {
        const Member& member = members[who];
        const Formation::SlotAssignment* held = formation.post_of(member.agent);
        double cost = length_squared(torus.displacement(member.mover.at, places[slot]));
        if (held && held->offset == slots[slot].offset) cost -= loyalty;
        if (slots[slot].role && slots[slot].role != member.role) cost += wrong_role;
        if (member.agent == formation.leader && slot != 0) cost += usurping;
        return cost;
    };
    const AssignmentSolution takers = assign(members.size(), std::cref(cost_of));

    formation.posts.clear();
    formation.posts.reserve(slots.size());
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        const Member& member = members[takers[slot]];
        formation.posts.push_back(
            {member.agent, slots[slot].offset, {places[slot], {}, member.mover.radius}});
    }
    formation.leader =
        members.empty() ? std::nullopt : std::optional(formation.posts.front().agent);
}

}  // namespace toroids::ai
