// A level in the editor's model, with a pointer for a test to move.
#pragma once

#include "editor/map_tools.hpp"
#include "support/test_match.hpp"

namespace toroids::test {

inline std::shared_ptr<const Assets> editor_assets() {
    static const auto assets = std::make_shared<const Assets>(shipped_assets());
    return assets;
}

struct EditingFixture {
    explicit EditingFixture(const std::string& text = "player.at = [300, 540]\n")
        : level(editor::TomlDocument(text), editor_assets()) {}

    void use(editor::MapTool tool) { tools.choose(level, tool); }
    void drag(Vec2 from, Vec2 to) {
        pointer.at = from;
        tools.press(level, pointer);
        for (const float share : {0.5f, 1.0f}) {
            pointer.at = lerp(from, to, share);
            tools.move(level, pointer);
        }
        tools.release(level, pointer);
    }
    void click(Vec2 at) { drag(at, at); }
    std::string text() const { return level.toml().text(); }

    editor::LevelDocument level;
    editor::MapTools tools;
    editor::MapPointer pointer{.grid = 20};
};

}  // namespace toroids::test
