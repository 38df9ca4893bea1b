// The state that the editor's panels share with the EditorScreen. It outlasts a test of the level.
#pragma once

#include "editor/edited_level.hpp"
#include "editor/level_findings.hpp"
#include "editor/map_camera.hpp"
#include "editor/map_tools.hpp"
#include "editor/seed_batch.hpp"

namespace toroids::editor {

enum class InspectorTab : std::uint8_t { Items, Level, Waves, Text };

struct EditorState {
    struct StatusMessage {
        std::string text;
        bool is_error = false;
    };

    EditedLevel level;
    MapTools tools;
    MapCamera camera;
    float grid = 20;  ///< The spacing to which places snap. At 1 there is no grid.
    bool shows_unreachable = true;
    InspectorTab tab = InspectorTab::Items;
    StatusMessage message;  ///< The result of the last command.
    /// Unsaved work that an earlier run of the editor left, until the user decides what to do.
    std::vector<RecoveryStore::Leftover> leftovers;

    LevelFindings findings;
    /// The brain that flies tests which the user only watches. This one has a person's limits.
    std::string pilot = "casual";
    std::optional<SeedBatch> batch;

    LevelDocument& document() { return level.document(); }
    const LevelDocument& document() const { return level.document(); }
};

}  // namespace toroids::editor
