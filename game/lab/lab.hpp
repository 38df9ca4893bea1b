// The lab's panels, in Dear ImGui. They read the shell's match and never touch it: whatever they
// would change, they ask for as a Wish, once the frame has been laid out.
#pragma once

#include <SDL.h>

#include <memory>

#include "screens/shell.hpp"

namespace toroids {

class Lab {
public:
    /// All three must outlive it.
    Lab(SDL_Window* window, SDL_Renderer* renderer, const Font& font);
    ~Lab();
    Lab(const Lab&) = delete;
    Lab(Lab&&) = delete;
    Lab& operator=(const Lab&) = delete;
    Lab& operator=(Lab&&) = delete;

    /// Give it every event while it is open. Returns whether the game is to ignore this one.
    bool takes(const SDL_Event& event);
    /// Once a frame, before the world is drawn. `lag` is as for that.
    void update(Shell& shell, float lag);
    /// After the world.
    void draw();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace toroids
