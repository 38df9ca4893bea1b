// The open screens, from the bottom to the top.
//
// A change to the stack takes effect at once, but a closed screen stays alive until
// destroy_closed(). A screen may therefore close itself from one of its methods or callbacks.
#pragma once

#include <memory>
#include <vector>

#include "client/screens/screen.hpp"

namespace toroids {

class ScreenStack {
public:
    /// Puts a new screen on top. If the constructor throws, the stack is unchanged.
    template <class ScreenType, class... Parameters>
    ScreenType& open(Parameters&&... parameters) {
        auto screen = std::make_unique<ScreenType>(std::forward<Parameters>(parameters)...);
        ScreenType& opened = *screen;
        push(std::move(screen));
        return opened;
    }

    /// Closes `screen` and every screen above it. Does nothing if `screen` is not open.
    void close(const Screen& screen);
    void close_above(const Screen& screen);
    /// The caller must open another screen before anything asks for top().
    void close_all() { close_from(0); }
    /// Closes only `screen`, and leaves the screens above it open.
    void remove(const Screen& screen);
    /// Call this only when no method or callback of any screen is running.
    void destroy_closed() { closed_.clear(); }

    Screen& top() const { return *open_.back(); }
    bool is_match_paused() const;
    /// A copy of the list, so that the caller may change the stack while it iterates.
    std::vector<Screen*> top_to_bottom() const;

private:
    void push(std::unique_ptr<Screen> screen);
    void close_from(std::size_t depth);
    /// Returns the size of the stack if `screen` is not open.
    std::size_t depth_of(const Screen& screen) const;

    std::vector<std::unique_ptr<Screen>> open_;
    std::vector<std::unique_ptr<Screen>> closed_;
};

}  // namespace toroids
