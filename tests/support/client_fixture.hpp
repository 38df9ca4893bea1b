// A GameClient for a test to drive, with a campaign of two short levels.
#pragma once

#include "client/screens/game_client.hpp"
#include "client/screens/menu/menu_screen.hpp"
#include "support/test_match.hpp"

namespace toroids::test {

/// Returns the top screen. Throws if that screen is not a menu.
inline MenuScreen& menu_screen(const GameClient& client) {
    auto* screen = client.current<MenuScreen>();
    if (screen == nullptr) throw std::logic_error("no menu in " + client.caption());
    return *screen;
}

/// Selects the menu item whose label starts with `label`, using only the arrows. `step` sends one
/// arrow press.
inline void navigate_to(const GameClient& client, const std::string& label,
                        const std::function<void(UiInput::Kind)>& step) {
    using Kind = UiInput::Kind;
    const Menu menu = menu_screen(client).menu();
    const auto wanted = std::ranges::find_if(
        menu.items, [&](const MenuItem& item) { return item.label.starts_with(label); });
    if (wanted == menu.items.end()) throw std::logic_error("no item " + label);
    for (std::size_t steps = 0; steps <= 2 * menu.items.size(); ++steps) {
        const MenuItem& selected_item = menu.items[menu_screen(client).selected()];
        if (&selected_item == &*wanted) return;
        step(selected_item.box.low.y == wanted->box.low.y ? Kind::Right : Kind::Down);
    }
    throw std::logic_error("no way to " + label);
}

inline GameConfig short_config() {
    return {.campaign = {{"easy", level_from("name = 'Easy'\nplayer = { at = [100, 100] }\n"
                                             "rock = [{ at = [400, 100], size = 1 }]")},
                         {"fatal",
                          level_from("name = 'Fatal'\nplayer = { at = [100, 100], lives = 1 }\n"
                                     "rules.ships.player.hull.health = 1\n"
                                     "rock = [{ at = [400, 100], velocity = [-200, 0] }]")}},
            .endless = shipped_level("endless"),
            .load_expedition =
                [] {
                    static const auto shipped = read_expedition(shipped_assets());
                    return shipped;
                },
            .load_editor_library =
                [] {
                    return EditorLibrary{
                        std::make_shared<const Assets>(shipped_assets()), {}, {{"Here", "."}}};
                }};
}

struct ClientFixture {
    explicit ClientFixture(GameConfig config = short_config()) : client(std::move(config), store) {}

    void press(std::initializer_list<UiInput::Kind> kinds) {
        for (const UiInput::Kind kind : kinds) client.handle({kind});
    }
    void go_to(const std::string& label) {
        navigate_to(client, label, [&](UiInput::Kind kind) { client.handle({kind}); });
    }
    void choose(std::initializer_list<std::string> labels) {
        for (const std::string& label : labels) {
            go_to(label);
            press({UiInput::Kind::Confirm});
        }
    }
    void wait(float seconds, const Command& command = {}) {
        for (int i = to_ticks(seconds).count; i > 0; --i) client.tick({PlayerInput{command}});
    }
    const World& world() const { return client.session().match().world; }

    SaveStore store;
    GameClient client;
};

}  // namespace toroids::test
