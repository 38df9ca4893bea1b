// Wrappers for the calls that differ between the supported releases of Dear ImGui, 1.86 to 1.92.
#pragma once

#include <SDL.h>
#include <imgui.h>

#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

namespace toroids::lab {

inline void start_sdl_backend(SDL_Window* window, [[maybe_unused]] SDL_Renderer* renderer) {
#if IMGUI_VERSION_NUM >= 18700
    ImGui_ImplSDL2_InitForSDLRenderer(window, renderer);
#else
    ImGui_ImplSDL2_InitForSDLRenderer(window);
#endif
}

/// Call this after ImGui_ImplSDL2_NewFrame().
inline void set_mouse_position(ImVec2 at) {
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().AddMousePosEvent(at.x, at.y);
#else
    ImGui::GetIO().MousePos = at;
#endif
}

/// The top left corner of a custom rectangle in the atlas's texture.
inline SDL_Point custom_rect_corner(ImFontAtlas& atlas, int rectangle) {
    const auto& found = *atlas.GetCustomRectByIndex(rectangle);
#if IMGUI_VERSION_NUM >= 19200
    return {found.x, found.y};
#else
    return {found.X, found.Y};
#endif
}

}  // namespace toroids::lab
