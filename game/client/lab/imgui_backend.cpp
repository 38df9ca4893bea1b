#include "client/lab/imgui_backend.hpp"

#include <imgui_internal.h>

#include "client/lab/imgui_versions.hpp"
#include "client/lab/widgets.hpp"
#include "client/render/glyph_atlas.hpp"

namespace toroids::lab {
namespace {

constexpr Colour panel_background = rgb(0x0b0e1d);

ImGuiStyle style_for(float text_height) {
    ImGuiStyle style;
    style.WindowPadding = {8, 6};
    style.FramePadding = {6, 2};
    style.ItemSpacing = {6, 4};
    style.CellPadding = {4, 1};
    style.IndentSpacing = 14;
    style.ScrollbarSize = 11;
    style.WindowBorderSize = 0;
    style.AntiAliasedLinesUseTex = false;  // the font's texture is not filtered

    style.FrameRounding = style.TabRounding = style.GrabRounding = style.ScrollbarRounding = 2;
    style.ScaleAllSizes(text_height / 9);

    const auto set_colour = [&](std::initializer_list<ImGuiCol> parts, Colour colour,
                                float alpha = 1) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImColor(imgui_colour(colour, alpha));
    };
    set_colour({ImGuiCol_Text}, palette::text);
    set_colour({ImGuiCol_TextDisabled}, palette::dim_text);
    set_colour({ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg}, panel_background, 0);
    set_colour({ImGuiCol_PopupBg, ImGuiCol_MenuBarBg}, rgb(0x141a33));
    set_colour({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Tab}, rgb(0x1e2749));
    set_colour({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab, ImGuiCol_Header},
               rgb(0x2b3866));
    set_colour({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_TabHovered,
                ImGuiCol_HeaderHovered},
               rgb(0x33478a));
    set_colour(
        {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_TabActive, ImGuiCol_HeaderActive},
        rgb(0x1c6484));
    set_colour({ImGuiCol_CheckMark, ImGuiCol_PlotLines}, palette::accent);
    set_colour({ImGuiCol_PlotHistogram, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive},
               rgb(0x1f86a8));
    set_colour({ImGuiCol_ModalWindowDimBg}, palette::panel, 0.6f);
    set_colour({ImGuiCol_TableRowBgAlt}, palette::white, 0.035f);
    return style;
}

}  // namespace

ImGuiBackend::ImGuiBackend(SDL_Window* window, SDL_Renderer* renderer, const Font& font)
    : renderer_(renderer), font_(font) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    // Indices have 16 bits. This flag lets ImGui split a longer draw list into commands that each
    // have their own vertex offset.
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    start_sdl_backend(window, renderer);
}

ImGuiBackend::~ImGuiBackend() {
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

// Builds the font atlas. Only the space comes from ImGui's default font. The game's glyphs are
// rasterised and added as custom rectangles.
void ImGuiBackend::make_font() {
    static constexpr std::array<ImWchar, 3> only_space{' ', ' ', 0};
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    ImFontConfig config;
    config.SizePixels = std::round(1.7f * text_height_);
    config.GlyphRanges = only_space.data();
    ImFont* const font = atlas.AddFontDefault(&config);
    const float top_padding = std::round(0.3f * text_height_);
    std::vector<std::pair<int, GlyphImage>> images;
    for (const auto& [character, glyph] : font_.glyphs) {
        if (character > IM_UNICODE_CODEPOINT_MAX) continue;
        GlyphImage image = rasterise(glyph, text_height_);
        const int rect_index = atlas.AddCustomRectFontGlyph(
            font, static_cast<ImWchar>(character), std::max(image.width, 1),
            std::max(image.height, 1), pixel_advance(glyph, text_height_),
            to_imgui(image.offset + Vec2{0, top_padding}));
        images.emplace_back(rect_index, std::move(image));
    }

    unsigned char* bytes = nullptr;
    int width = 0;
    int height = 0;
    atlas.GetTexDataAsRGBA32(&bytes, &width, &height);
    texture_ = own(SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                                     width, height),
                   "make a texture");
    SDL_UpdateTexture(texture_.get(), nullptr, bytes, 4 * width);
    for (const auto& [rect_index, image] : images) {
        const SDL_Point corner = custom_rect_corner(atlas, rect_index);
        const SDL_Rect rect{corner.x, corner.y, image.width, image.height};
        if (!image.pixels.empty())
            SDL_UpdateTexture(texture_.get(), &rect, image.pixels.data(), 4 * image.width);
    }
    SDL_SetTextureBlendMode(texture_.get(), SDL_BLENDMODE_BLEND);
}

Vec2 ImGuiBackend::to_pixels(SDL_Point point) const {
    return Vec2{static_cast<float>(point.x), static_cast<float>(point.y)} * pixels_per_point_;
}

void ImGuiBackend::handle(const SDL_Event& event) {
    // Key releases wait for the end of the frame: ImGui samples the keys once a frame, and would
    // miss a shorter press.
    if (event.type == SDL_KEYUP) {
        deferred_key_ups_.push_back(event);
    } else if (event.type == SDL_MOUSEMOTION) {
        // SDL gives the mouse position in points, and the lab works in pixels.
        set_mouse_position(to_imgui(to_pixels({event.motion.x, event.motion.y})));
    } else {
        ImGui_ImplSDL2_ProcessEvent(&event);
    }
}

void ImGuiBackend::begin_frame(Vec2 pixels, float text_factor) {
    const float text_height =
        std::round(text_factor * std::clamp(std::min(pixels.y / 76, pixels.x / 135), 8.6f, 30.0f));
    if (std::exchange(text_height_, text_height) != text_height) {
        make_font();
        ImGui::GetStyle() = style_for(text_height);
    }
    ImGui_ImplSDL2_NewFrame();
    ImGuiIO& io = ImGui::GetIO();
    // The desktop's global mouse position goes stale when the pointer jumps, as a tablet's does.
    SDL_Point pointer{};
    SDL_GetMouseState(&pointer.x, &pointer.y);
    if (io.DisplaySize.x > 0) pixels_per_point_ = pixels.x / io.DisplaySize.x;
    if (SDL_GetMouseFocus() != nullptr) set_mouse_position(to_imgui(to_pixels(pointer)));
    io.DisplaySize = to_imgui(pixels);
    io.DisplayFramebufferScale = {1, 1};
    ImGui::NewFrame();

    if (io.WantTextInput && SDL_IsTextInputActive() == SDL_FALSE) SDL_StartTextInput();
    if (!io.WantTextInput && SDL_IsTextInputActive() == SDL_TRUE) SDL_StopTextInput();
}

void ImGuiBackend::end_frame() {
    ImGui::Render();
    for (const SDL_Event& event : std::exchange(deferred_key_ups_, {}))
        ImGui_ImplSDL2_ProcessEvent(&event);
}

void ImGuiBackend::draw(std::span<const ai::Box> backgrounds) const {
    const auto byte = [](float level) { return static_cast<Uint8>(std::lround(255 * level)); };
    SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_NONE);
    SDL_SetRenderDrawColor(renderer_, byte(panel_background.red), byte(panel_background.green),
                           byte(panel_background.blue), 255);
    for (const auto& [low, high] : backgrounds) {
        const SDL_FRect rect{low.x, low.y, high.x - low.x, high.y - low.y};
        SDL_RenderFillRectF(renderer_, &rect);
    }

    constexpr int stride = sizeof(ImDrawVert);
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int i = 0; i < data.CmdListsCount; ++i) {
        const ImDrawList* list = data.CmdLists[i];
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const auto [left, top, right, bottom] = command.ClipRect;
            const SDL_Rect clip{static_cast<int>(left), static_cast<int>(top),
                                static_cast<int>(right - left), static_cast<int>(bottom - top)};
            if (command.ElemCount == 0 || clip.w <= 0 || clip.h <= 0) continue;
            const auto offset = static_cast<int>(command.VtxOffset);
            const ImDrawVert& first = list->VtxBuffer[offset];
            SDL_RenderSetClipRect(renderer_, &clip);
            SDL_RenderGeometryRaw(renderer_, texture_.get(), &first.pos.x, stride,
                                  reinterpret_cast<const SDL_Color*>(&first.col), stride,
                                  &first.uv.x, stride, list->VtxBuffer.Size - offset,
                                  &list->IdxBuffer[static_cast<int>(command.IdxOffset)],
                                  static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
        }
    }
    SDL_RenderSetClipRect(renderer_, nullptr);
}

bool has_open_popup() { return !ImGui::GetCurrentContext()->OpenPopupStack.empty(); }

bool close_popups() {
    if (!has_open_popup()) return false;
    ImGui::ClosePopupToLevel(0, true);
    return true;
}

void release_active_widget() { ImGui::ClearActiveID(); }

}  // namespace toroids::lab
