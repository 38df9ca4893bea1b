#include "client/window/game_window.hpp"

#include <chrono>
#include <iostream>
#include <utility>

#include "client/editor_ui/editor_ui.hpp"
#include "client/lab/lab_ui.hpp"
#include "client/screens/editor/editor_screen.hpp"
#include "client/screens/menu/logo.hpp"
#include "client/screens/play/play_screen.hpp"
#include "client/screens/playback/lab_screen.hpp"
#include "content/toml/toml_writer.hpp"
#include "platform/display.hpp"

namespace toroids {
namespace {

using Clock = std::chrono::steady_clock;
using platform::Seconds;

SdlUniquePtr<SDL_Window> open_window() {
    auto window =
        own(SDL_CreateWindow("Toroids", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280, 720,
                             SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN),
            "open a window");
    SDL_SetWindowMinimumSize(window.get(), 480, 270);
    return window;
}

// On a laptop that enlarges everything by half, the window is as large as the screen.
void maximise_if_title_is_off_screen(SDL_Window* window) {
    int title_height = 0;
    int top = 0;
    SDL_Rect usable{};
    SDL_GetWindowBordersSize(window, &title_height, nullptr, nullptr, nullptr);
    SDL_GetWindowPosition(window, nullptr, &top);
    SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window), &usable);
    if (title_height > 0 && top - title_height < usable.y) SDL_MaximizeWindow(window);
}

void set_icon(SDL_Window* window, RgbImage icon) {
    const auto surface =
        own(SDL_CreateRGBSurfaceWithFormatFrom(icon.rgb.data(), icon.width, icon.height, 24,
                                               3 * icon.width, SDL_PIXELFORMAT_RGB24),
            "make an icon");
    SDL_SetWindowIcon(window, surface.get());
}

bool is_playing(const GameClient& client) { return client.current<PlayScreen>() != nullptr; }

}  // namespace

GameWindow::SdlLifetime::SdlLifetime() {
    // With no display, SDL silently falls back on a driver that shows nothing.
    const bool is_initialised = SDL_Init(SDL_INIT_VIDEO) == 0;
    const std::string driver = is_initialised ? SDL_GetCurrentVideoDriver() : "";
    const bool is_headless = driver == "offscreen" || driver == "dummy" || driver == "evdev";
    if (!is_initialised || (is_headless && !SDL_GetHint("SDL_VIDEODRIVER"))) {
        SDL_Quit();
        throw std::runtime_error(
            "there is no display to open a window on. To run without one: toroids sim campaign/01 "
            "--screenshot out.png");
    }
    // Without this hint the software renderer presents through OpenGL, which loads 100 MB when
    // there is no GPU.
    if (driver == "x11") SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    // Hairlines go to the driver as lines, in one batch. By default SDL draws them point by point.
    SDL_SetHint(SDL_HINT_RENDER_LINE_METHOD, "2");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);  // if this fails, the keyboard still works
    SDL_StopTextInput();
}

GameWindow::SdlLifetime::~SdlLifetime() { SDL_Quit(); }

GameWindow::GameWindow(const Assets& assets)
    : window_(open_window()),
      renderer_(
          own(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC), "make a renderer")),
      crosshair_(SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_CROSSHAIR)),
      sources_(assets.sources),
      font_(assets.font),
      canvas_(renderer_.get(), font_),
      audio_(assets, std::cerr) {
    // Where there is no real vsync, SDL imitates it by sleeping, which would hide a frame's true
    // cost.
    const bool is_gl = renderer_name().starts_with("opengl");
    has_vsync_ = is_gl ? SDL_GL_GetSwapInterval() != 0 : renderer_name() != "software";
    if (!has_vsync_) SDL_RenderSetVSync(renderer_.get(), 0);
    set_icon(window_.get(), draw_icon(assets.font));
    SDL_ShowWindow(window_.get());
    maximise_if_title_is_off_screen(window_.get());
}

std::string GameWindow::renderer_name() const {
    SDL_RendererInfo info{};
    SDL_GetRendererInfo(renderer_.get(), &info);
    return info.name;
}

double GameWindow::refresh_seconds() const {
    return platform::refresh_seconds(window_.get()).value_or(1.0 / ticks_per_second);
}

RenderQuality GameWindow::quality_for(GraphicsQuality setting) const {
    switch (setting) {
        case GraphicsQuality::High: return quality_levels.front();
        case GraphicsQuality::Medium: return quality_levels.at(quality_levels.size() / 2);
        case GraphicsQuality::Low: return quality_levels.back();
        default: return governor_.quality();
    }
}

void GameWindow::apply_settings(const GameClient& client) {
    const Settings& settings = client.settings();
    if (std::exchange(is_full_screen_, settings.full_screen) != settings.full_screen)
        platform::request_full_screen(window_.get(), is_full_screen_);
    if (!shown_panels(client) && SDL_IsTextInputActive() == SDL_TRUE) SDL_StopTextInput();
    const bool playing = is_playing(client);
    SDL_Cursor* cursor = playing && crosshair_ ? crosshair_.get() : SDL_GetDefaultCursor();
    if (cursor != SDL_GetCursor() && !shown_panels(client)) SDL_SetCursor(cursor);
    SDL_ShowCursor(!playing || settings.mouse_aim || client.overlays().shown ? SDL_ENABLE
                                                                             : SDL_DISABLE);
    if (const std::string caption = client.caption(); caption != SDL_GetWindowTitle(window_.get()))
        SDL_SetWindowTitle(window_.get(), caption.c_str());
}

void GameWindow::follow_reload(const Assets& assets) {
    const auto before = std::exchange(sources_, assets.sources);
    if (before == sources_) return;
    const auto has_changed = [&](const char* file) {
        return to_inline_toml(before->parse(file)) != to_inline_toml(sources_->parse(file));
    };
    audio_.set_sounds(assets.sounds);
    if (has_changed("music.toml")) audio_.set_music(assets.music);
    if (!has_changed("font.toml")) return;
    font_ = assets.font;
    canvas_.forget_glyphs();
    panels_.reset();
}

void GameWindow::handle_window_event(const SDL_Event& event, GameClient& client) {
    if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED)
        governor_.reset();
    if (event.type == SDL_DROPFILE) {
        const std::unique_ptr<char, void (*)(void*)> file(event.drop.file, SDL_free);
        client.open_file(file.get());
    }
    const std::optional<bool> is_full_screen = platform::full_screen_report(event);
    if (!is_full_screen || std::exchange(is_full_screen_, *is_full_screen) == *is_full_screen)
        return;
    if (client.settings().full_screen != is_full_screen_)
        client.handle({UiInput::Kind::FullScreen});
    // A browser may take the Esc that was meant to pause.
    if (!is_full_screen_) client.handle({UiInput::Kind::Interrupt});
}

void GameWindow::poll_events(GameClient& client) {
    SDL_Point points{};
    SDL_GetWindowSize(window_.get(), &points.x, &points.y);
    const Vec2 pixels = canvas_.pixels();
    input_.pixels_per_point = {pixels.x / static_cast<float>(std::max(points.x, 1)),
                               pixels.y / static_cast<float>(std::max(points.y, 1))};
    client.set_window({pixels, input_.is_using_controller(), quality_for(client.settings().quality),
                       input_.pixels_per_point.x, input_.touch_state()});
    input_.scheme = client.scheme();
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        audio_.handle(event);
        handle_window_event(event, client);
        if (shown_panels(client) && panels_->handle_event(event)) continue;
        const auto ui_input = input_.handle(event);
        if (!ui_input) continue;
        const bool was_playing = is_playing(client);
        client.handle(*ui_input);
        input_.scheme = client.scheme();
        if (was_playing == is_playing(client)) continue;
        input_.drop_presses();
        audio_.stop_effects();
    }
}

PanelUi* GameWindow::shown_panels(const GameClient& client) const {
    return panels_ && panels_->is_shown(client) ? panels_.get() : nullptr;
}

void GameWindow::update_panels(GameClient& client) {
    if (!shown_panels(client)) {
        const bool is_in_lab = client.current<LabScreen>() != nullptr;
        panels_.reset();
        if (!is_in_lab && client.current<EditorScreen>() == nullptr) return;
        panels_ = (is_in_lab ? make_lab_ui : make_editor_ui)(window_.get(), renderer_.get(),
                                                             canvas_.font());
    }
    panels_->update(client, timestep_.lag());
}

double GameWindow::run_frame(GameClient& client, double elapsed) {
    const auto start = Clock::now();
    poll_events(client);
    follow_reload(client.assets());
    for (int ticks = timestep_.advance(elapsed, client.speed()); ticks > 0; --ticks)
        client.tick(input_.take_player_inputs());
    update_panels(client);
    if (client.take_hit_stop()) timestep_.hit_stop();
    audio_.play(client.take_sounds());
    audio_.update_soundtrack(client.soundtrack());
    for (const auto& [seat, strength, seconds] : client.take_rumbles())
        input_.rumble(seat, strength, seconds);
    apply_settings(client);
    const auto so_far = [&] { return Seconds(Clock::now() - start).count(); };
    double before_presenting = 0;
    if ((SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_MINIMIZED) == 0) {
        client.draw(canvas_, timestep_.lag());
        canvas_.finish();
        if (shown_panels(client)) panels_->draw();
        before_presenting = so_far();
        SDL_RenderPresent(renderer_.get());
    }

    const double taken = so_far();
    const double period = std::max<double>(refresh_seconds(), tick_seconds);
    const bool has_focus = (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_INPUT_FOCUS) != 0;
    // A browser waits for the display between frames, so only `elapsed` shows a missed refresh.
    const double total = has_vsync_ ? std::max(taken, elapsed) : taken;
    governor_.record_load(
        frame_load({before_presenting / period, total / period, has_vsync_, has_focus}));
    return taken;
}

Seconds GameWindow::run_due_frame(GameClient& client) {
    // Where vsync works, it paces the frames. Elsewhere, the loop sleeps for almost a refresh
    // period, less the time that the frame took.
    constexpr double refresh_fraction = 0.97;
    const auto now = Clock::now();
    const Seconds elapsed = now - std::exchange(last_frame_at_, now).value_or(now);
    return Seconds(refresh_fraction * refresh_seconds() - run_frame(client, elapsed.count()));
}

}  // namespace toroids
