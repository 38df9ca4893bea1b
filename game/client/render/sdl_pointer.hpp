// Smart pointers for SDL's objects, with creation errors reported as exceptions.
#pragma once

#include <SDL.h>

#include <memory>
#include <stdexcept>
#include <string>

namespace toroids {

struct SdlDeleter {
    void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
    void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
    void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
    void operator()(SDL_Surface* surface) const { SDL_FreeSurface(surface); }
    void operator()(SDL_Cursor* cursor) const { SDL_FreeCursor(cursor); }
};

template <class T>
using SdlUniquePtr = std::unique_ptr<T, SdlDeleter>;

/// Takes ownership of the result of an SDL call. Throws if it is null; `doing` completes the
/// message "cannot ...".
template <class T>
SdlUniquePtr<T> own(T* made, const std::string& doing) {
    if (!made) throw std::runtime_error("cannot " + doing + ": " + SDL_GetError());
    return SdlUniquePtr<T>(made);
}

}  // namespace toroids
