// A game with a data folder of its own, in which a test installs mods.
#pragma once

#include "cli/hot_reloader.hpp"
#include "support/client_fixture.hpp"
#include "support/process.hpp"

namespace toroids::test {

struct ModsFixture {
    /// Returns a level that is won by holding fire for a moment.
    static std::string easy_level(const std::string& name) {
        return "name = '" + name +
               "'\nplayer = { at = [100, 100] }\nrock = [{ at = [400, 100], size = 1 }]\n";
    }

    /// `file` is relative to the data folder.
    void write(const std::string& file, const std::string& text) const {
        std::filesystem::create_directories((data / file).parent_path());
        write_file(data / file, text);
    }
    /// The mod's name is its id in capitals.
    void install(const std::string& id, const std::map<std::string, std::string>& files) const {
        write("mods/" + id + "/mod.toml", "format = 1\nname = '" + to_upper_case(id) + "'\n");
        for (const auto& [name, text] : files)
            write((std::filesystem::path("mods") / id / name).string(), "format = 1\n" + text);
    }
    /// Installs a mod that adds a hull, an upgrade and a garrison, each named after it.
    void install_for_expedition(const std::string& id) const {
        const std::string name = "name = '" + id + "'\ntitle = '" + id + "'\ntext = 'New.'\n";
        install(
            id,
            {{"upgrades.toml",
              "[[upgrade]]\n" + name +
                  "family = 'gun'\nadd = { bounces = 1 }\nicon = [[[0, 0], [9, 9]]]"},
             {"expedition/hulls.toml",
              "[[hull]]\n" + name + "ship = 'player'\nprompt = 'Fly'\nupgrades = ['" + id + "']"},
             {"expedition/garrisons.toml", "[[garrison]]\n" + name + "units = { raiders = 1 }"}});
    }

    /// Starts the game afresh, with no chance for the last one to save on its way out.
    void launch() {
        client.reset();
        reloader.reset();
        loader.emplace(ContentLoader::for_command(options, data));
        store.emplace(data);
        reloader.emplace(options, *loader, *store);
        client.emplace(make_game_config(options, *loader, *store), *store);
        store->repair();
    }
    void notice_changed_files() {
        for (int i = 0; i < 2; ++i) reloader->check_for_changes(*client);
    }

    void go_to(const std::string& label) {
        navigate_to(*client, label, [&](UiInput::Kind kind) { client->handle({kind}); });
    }
    void choose(std::initializer_list<std::string> labels) {
        for (const std::string& label : labels) {
            go_to(label);
            client->handle({UiInput::Kind::Confirm});
        }
    }
    /// Turns a mod on or off, from the title screen and back to it.
    void toggle(const std::string& name) { choose({"MODS", name, "BACK"}); }
    void wait(float seconds, const Command& command = {}) {
        for (int i = to_ticks(seconds).count; i > 0; --i) client->tick({PlayerInput{command}});
    }
    void win_easy_level() { wait(3.5f, {.fire = true}); }

    /// Returns all the text of the menu that is open, with the selected item's details and help.
    std::string shown() const {
        const Menu menu = menu_screen(*client).menu_with_details();
        std::string all = menu.heading + '\n' + menu.items[menu_screen(*client).selected()].help;
        for (const MenuItem& item : menu.items) all += '\n' + item.label;
        for (const MenuText& text : menu.texts) all += '\n' + text.text;
        for (const MenuTextBlock& block : menu.blocks) {
            for (const auto& paragraph : block.paragraphs) all += '\n' + paragraph.text;
        }
        return all;
    }

    TempFolder scratch;
    std::filesystem::path data = scratch / "data";
    CliOptions options;
    std::optional<ContentLoader> loader;
    std::optional<SaveStore> store;
    std::optional<HotReloader> reloader;
    std::optional<GameClient> client;
};

}  // namespace toroids::test
