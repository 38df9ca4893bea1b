// The geometry of moving through a menu and clicking on it.
#include "client/screens/menu/menu.hpp"

#include <algorithm>

namespace toroids {
namespace {

Vec2 centre_of(const ai::Box& box) { return lerp(box.low, box.high, 0.5f); }

bool share_a_column(const ai::Box& a, const ai::Box& b) {
    return a.low.x < b.high.x && b.low.x < a.high.x;
}

}  // namespace

std::size_t neighbour(const Menu& menu, std::size_t from, Vec2 direction) {
    const ai::Box& start = menu.items[from].box;
    const bool is_sideways = direction.x != 0;
    // The cost of a unit across, if a unit along costs 1.
    const float across_cost = menu.has_columns && is_sideways ? 0.3f : 0.02f;
    const auto cost_of = [&](const MenuItem& item) {
        const Vec2 offset = centre_of(item.box) - centre_of(start);
        const float along = dot(offset, direction);
        const bool is_in_reach = menu.has_columns ? share_a_column(start, item.box) != is_sideways
                                                  : !is_sideways || std::abs(offset.y) <= 1;
        if (std::abs(along) < 1 || !is_in_reach) return INFINITY;
        const float wrap_cost = 4 * min_ui_size.x;
        return (along > 0 ? along : along + wrap_cost) +
               across_cost * std::abs(cross(offset, direction));
    };
    const auto best = std::ranges::min_element(menu.items, {}, cost_of);
    return std::isinf(cost_of(*best)) ? from : static_cast<std::size_t>(best - menu.items.begin());
}

std::size_t neighbour_in_strip(const Menu& menu, std::size_t from, bool is_forward) {
    const std::size_t count = menu.items.size();
    for (std::size_t steps = 1; steps < count; ++steps) {
        const std::size_t index = (is_forward ? from + steps : from + count - steps) % count;
        if (menu.items[index].is_in_strip()) return index;
    }
    return from;
}

std::optional<std::size_t> item_at(const Menu& menu, Vec2 at, float reach) {
    const auto found = std::ranges::find_if(menu.items, [&](const MenuItem& item) {
        return at.x >= item.box.low.x && at.x < item.box.high.x && at.y >= item.box.low.y &&
               at.y < item.box.high.y;
    });
    if (found != menu.items.end()) return static_cast<std::size_t>(found - menu.items.begin());
    const auto distance_to = [&](const MenuItem& item) {
        return length(item.box.clamped(at) - at);
    };
    const auto nearest = std::ranges::min_element(menu.items, {}, distance_to);
    if (nearest == menu.items.end() || distance_to(*nearest) >= reach) return std::nullopt;
    return static_cast<std::size_t>(nearest - menu.items.begin());
}

int steps_for_click(const MenuItem& item, Vec2 at) {
    if (item.style == MenuItem::MenuItemStyle::Tabs) {
        const float across = (at.x - item.box.low.x) / (item.box.high.x - item.box.low.x);
        return static_cast<int>(across * static_cast<float>(item.values.size())) -
               static_cast<int>(item.value);
    }
    const ai::Box value = value_box(item);
    return at.x >= value.low.x && at.x < centre_of(value).x ? -1 : 1;
}

std::size_t value_after(const MenuItem& item, int steps, bool wraps) {
    const int count = static_cast<int>(item.values.size());
    const int wanted = static_cast<int>(item.value) + steps;
    if (wraps || count == 2 || item.style == MenuItem::MenuItemStyle::Tabs)
        return static_cast<std::size_t>((wanted + count) % count);
    return static_cast<std::size_t>(std::clamp(wanted, 0, count - 1));
}

ai::Box value_box(const MenuItem& item) {
    constexpr float width = 340;
    return {{item.box.high.x - width, item.box.low.y}, item.box.high};
}

}  // namespace toroids
