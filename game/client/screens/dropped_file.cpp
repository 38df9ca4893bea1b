#include "client/screens/dropped_file.hpp"

#include <fstream>

#include "client/screens/editor/editor_screen.hpp"
#include "client/screens/exit_screen.hpp"
#include "client/screens/main_menu/title_screen.hpp"
#include "client/screens/play/play_screen.hpp"
#include "client/screens/playback/replay_screen.hpp"
#include "replay/replay_chunks.hpp"

namespace toroids {
namespace {

// A download or a mail program may have changed the file's name, so its first bytes decide.
bool is_replay_file(const std::filesystem::path& file) {
    std::string start(replay_signature_prefix.size(), '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    return start == replay_signature_prefix || file.extension() == ".replay";
}

void leave_for_title(ClientContext& context) {
    save_before_leaving(context);
    show_title(context);
    context.notices.clear();
}

}  // namespace

void open_dropped_file(ClientContext& context, const std::filesystem::path& file) try {
    if (is_replay_file(file)) {
        const auto replay = std::make_shared<const Replay>(read_replay(file));
        leave_for_title(context);
        context.screens.open<ReplayScreen>(context, replay);
    } else {
        const auto level = std::make_shared<const GameContent>(
            read_level(read_toml(file), context.config.endless->assets));
        leave_for_title(context);
        play_level(context, level);
    }
} catch (const std::runtime_error& error) {
    std::string message = error.what();
    const std::string name = file.filename().string();
    if (!is_replay_file(file) && ai::fold_case(name).find(".toml") == std::string::npos)
        message = name + " is neither a replay nor a level's .toml file.";
    if (const std::string folder = (file.parent_path() / "").string(); message.starts_with(folder))
        message.erase(0, folder.size());
    if (auto* editor = dynamic_cast<EditorScreen*>(&context.screens.top())) {
        editor->state().message = {message, true};
    } else {
        context.notices.replace_all(message);
    }
}

}  // namespace toroids
