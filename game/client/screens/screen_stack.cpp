// Opens and closes screens.
#include "client/screens/screen_stack.hpp"

#include <algorithm>

namespace toroids {

void ScreenStack::push(std::unique_ptr<Screen> screen) {
    open_.push_back(std::move(screen));
    top().on_open();
}

void ScreenStack::close(const Screen& screen) { close_from(depth_of(screen)); }

void ScreenStack::close_above(const Screen& screen) { close_from(depth_of(screen) + 1); }

void ScreenStack::remove(const Screen& screen) {
    const std::size_t depth = depth_of(screen);
    if (depth == open_.size()) return;
    closed_.push_back(std::move(open_[depth]));
    open_.erase(open_.begin() + static_cast<std::ptrdiff_t>(depth));
}

void ScreenStack::close_from(std::size_t depth) {
    while (open_.size() > depth) {
        closed_.push_back(std::move(open_.back()));
        open_.pop_back();
    }
}

std::size_t ScreenStack::depth_of(const Screen& screen) const {
    const auto found =
        std::ranges::find_if(open_, [&](const auto& each) { return each.get() == &screen; });
    return static_cast<std::size_t>(found - open_.begin());
}

bool ScreenStack::is_match_paused() const {
    return std::ranges::any_of(open_, [](const auto& each) { return each->pauses_match(); });
}

std::vector<Screen*> ScreenStack::top_to_bottom() const {
    std::vector<Screen*> screens(open_.size());
    std::ranges::transform(open_, screens.rbegin(), [](const auto& each) { return each.get(); });
    return screens;
}

}  // namespace toroids
