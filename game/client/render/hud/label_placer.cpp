#include "client/render/hud/label_placer.hpp"

#include <algorithm>
#include <array>

namespace toroids {
namespace {

using ZoneScope = KeepClearZones::ZoneScope;

// The slots are these sides of each of these rings, in order of preference. Gaps are in UI units.
constexpr std::array<Vec2, 8> slot_sides{
    {{0, -1}, {0, 1}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}, {1, 0}, {-1, 0}}};
constexpr std::array slot_ring_gaps{10.0f, 48.0f, 96.0f, 160.0f};
constexpr std::size_t slot_count = slot_sides.size() * slot_ring_gaps.size();

constexpr float slot_entry_margin = 7;  // UI units
constexpr float min_seconds_between_moves = 0.5f;
// A label in an outer ring tries to come back in after this long.
constexpr float seconds_before_return = 2.5f;
constexpr float slot_memory_seconds = 1.5f;

ai::Box slot_box(const LabelRequest& request, std::size_t slot, const LabelSpace& space) {
    const Vec2 side = slot_sides.at(slot % slot_sides.size());
    const float gap = request.radius + slot_ring_gaps.at(slot / slot_sides.size()) * space.ui_scale;
    const Vec2 wanted = request.anchor + unit(side) * gap +
                        Vec2{(side.x - 1) * request.size.x, (side.y - 1) * request.size.y} / 2;
    const Vec2 last = space.bounds.high - request.size;
    const Vec2 low{std::max(space.bounds.low.x, std::min(wanted.x, last.x)),
                   std::max(space.bounds.low.y, std::min(wanted.y, last.y))};
    return {low, low + request.size};
}

bool is_slot_free(const ai::Box& box, const LabelSpace& space, ZoneScope scope, float gap) {
    return std::ranges::none_of(
               space.occupied,
               [&](const ai::Box& other) { return boxes_overlap(box, other, gap); }) &&
           space.zones->clearance(box, scope) > gap;
}

// Returns the best free slot of the first `count`.
std::optional<std::size_t> find_free_slot(const LabelRequest& request, const LabelSpace& space,
                                          std::size_t count, ZoneScope scope) {
    for (std::size_t slot = 0; slot < count; ++slot) {
        const Vec2 side = unit(slot_sides.at(slot % slot_sides.size()));
        if (dot(side, request.busy_side) < 0.6f &&
            is_slot_free(slot_box(request, slot, space), space, scope,
                         slot_entry_margin * space.ui_scale))
            return slot;
    }
    return std::nullopt;
}

}  // namespace

bool boxes_overlap(const ai::Box& a, const ai::Box& b, float gap) {
    return a.low.x < b.high.x + gap && b.low.x < a.high.x + gap && a.low.y < b.high.y + gap &&
           b.low.y < a.high.y + gap;
}

// A shot passes too quickly to be worth a move, unless the game is paused.
std::optional<ai::Box> LabelPlacer::keep_slot(const LabelRequest& request,
                                              const LabelSpace& space) {
    const auto found = slots_.find(request.key);
    if (found == slots_.end()) return std::nullopt;
    LabelSlot& slot = found->second;
    slot.wanted_at = time_;
    const ai::Box box = slot_box(request, slot.index, space);
    const bool can_return =
        slot.index >= slot_sides.size() && time_ - slot.entered_at > seconds_before_return &&
        find_free_slot(request, space, slot_sides.size(), ZoneScope::AllButRocks);
    if (can_return ||
        !is_slot_free(box, space, is_paused_ ? ZoneScope::AllButRocks : ZoneScope::Ships, 0))
        return std::nullopt;
    return box;
}

std::optional<ai::Box> LabelPlacer::take_new_slot(const LabelRequest& request,
                                                  const LabelSpace& space) {
    const auto found = slots_.find(request.key);
    if (found != slots_.end() && !is_paused_ &&
        time_ - found->second.entered_at < min_seconds_between_moves)
        return std::nullopt;
    auto slot = find_free_slot(request, space, slot_sides.size(), ZoneScope::Everything);
    if (!slot) slot = find_free_slot(request, space, slot_count, ZoneScope::AllButRocks);
    if (!slot) return std::nullopt;
    slots_[request.key] = {*slot, time_, time_};
    return slot_box(request, *slot, space);
}

std::vector<std::optional<ai::Box>> LabelPlacer::place(std::span<const LabelRequest> requests,
                                                       LabelSpace space, float time) {
    is_paused_ = time == time_;
    time_ = time;
    std::erase_if(slots_, [&](const auto& entry) {
        return std::abs(time - entry.second.wanted_at) > slot_memory_seconds;
    });
    // The labels that can stay are placed first, so that a newcomer never displaces one.
    std::vector<std::optional<ai::Box>> boxes(requests.size());
    for (const auto step : {&LabelPlacer::keep_slot, &LabelPlacer::take_new_slot}) {
        for (std::size_t i = 0; i < requests.size(); ++i) {
            if (boxes[i]) continue;
            boxes[i] = (this->*step)(requests[i], space);
            if (boxes[i]) space.occupied.push_back(*boxes[i]);
        }
    }
    return boxes;
}

}  // namespace toroids
