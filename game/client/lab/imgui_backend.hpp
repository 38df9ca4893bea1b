// Dear ImGui on an SDL renderer, in pixels, and in the game's own font and colours.
#pragma once

#include <span>
#include <vector>

#include "client/render/sdl_pointer.hpp"
#include "content/media/font.hpp"
#include "toroids/ai/space/torus.hpp"

namespace toroids::lab {

/// There is only one at a time.
class ImGuiBackend {
public:
    ImGuiBackend(SDL_Window* window, SDL_Renderer* renderer, const Font& font);
    ~ImGuiBackend();
    ImGuiBackend(const ImGuiBackend&) = delete;
    ImGuiBackend(ImGuiBackend&&) = delete;
    ImGuiBackend& operator=(const ImGuiBackend&) = delete;
    ImGuiBackend& operator=(ImGuiBackend&&) = delete;

    void handle(const SDL_Event& event);
    /// Begins a frame. `text_height` is that of a capital.
    void begin(Vec2 pixels, float text_height);
    void end();
    /// The frame that was last ended. Its windows are clear, over plain `grounds`: with no GPU,
    /// that is far quicker than ImGui's own, which are textured and blended.
    void draw(std::span<const ai::Box> grounds) const;

private:
    void make_font();
    Vec2 in_pixels(SDL_Point point) const;

    SDL_Renderer* renderer_;
    const Font& font_;
    float text_height_ = 0;
    float pixels_a_point_ = 1;
    SdlPointer<SDL_Texture> texture_;
    std::vector<SDL_Event> releases_;
};

}  // namespace toroids::lab
