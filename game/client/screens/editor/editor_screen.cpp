#include "client/screens/editor/editor_screen.hpp"

#include "client/screens/main_menu/title_screen.hpp"
#include "client/screens/play/play_screen.hpp"
#include "editor/scene_export.hpp"

namespace toroids {
namespace {

std::optional<std::filesystem::path> recovery_folder(const SaveStore& store) {
    return store.folder() ? std::optional(*store.folder() / "unsaved") : std::nullopt;
}

}  // namespace

EditorScreen::EditorScreen(ClientContext& context)
    : Screen(context), state_{.level = {library().assets, recovery_folder(context.store)}} {
    attempt([&] { state_.leftovers = state_.level.recovery().leftovers(); });
}

void EditorScreen::attempt(const std::function<void()>& command) try {
    command();
} catch (const ContentError& error) {
    state_.message = {error.what(), true};
}

void EditorScreen::update() {
    using namespace std::chrono_literals;
    update_findings();
    if (Clock::now() >= next_file_sync_ && !state_.tools.is_dragging()) {
        next_file_sync_ = Clock::now() + 500ms;
        attempt([&] {
            state_.level.update_recovery_copy();
            if (state_.level.reload_if_changed())
                state_.message = {"Another program changed the file. It has been read again."};
            const auto& file = state_.level.file();
            if (state_.message.text.empty() && file && state_.level.would_overwrite(*file))
                state_.message = {
                    "Another program has changed the file. File, Revert takes in its version."};
        });
    }
    // The seeds get most of each frame.
    constexpr int ticks_between_looks_at_clock = 8;
    for (const auto until = Clock::now() + 14ms;
         state_.batch && !state_.batch->is_done() && Clock::now() < until;)
        state_.batch->advance(ticks_between_looks_at_clock);
}

// A level that is slow to check is checked when a drag ends, and any other as it moves.
void EditorScreen::update_findings() {
    constexpr std::chrono::milliseconds max_time_in_drag{20};
    const editor::LevelDocument& level = state_.document();
    if (checked_revision_ == level.revision() ||
        (level.gesture() != editor::GestureId::None && check_time_ > max_time_in_drag))
        return;
    const auto start = Clock::now();
    state_.findings = check_level(level);
    check_time_ = Clock::now() - start;
    checked_revision_ = level.revision();
}

void EditorScreen::open(const LevelToEdit& level) {
    if (level.is_shipped) {
        state_.level.open_copy(level.file.stem().string(), read_text(level.file));
    } else {
        state_.level.open(level.file);
    }
}

SharedLevelContent EditorScreen::playable_level(const editor::TomlDocument& toml) const {
    state_.document().require_no_draft();
    return read_generated_level({state_.level.name() + ".toml", toml.text()},
                                state_.document().assets());
}

void EditorScreen::play(const TestOptions& options) {
    editor::TomlDocument toml = state_.document().toml();
    SharedLevelContent level = playable_level(toml);
    try {
        if (options.from) {
            toml.set(editor::toml_path("player") / "at", editor::pair_value(*options.from));
            level = playable_level(toml);
        }
    } catch (const ContentError&) {
        throw ContentError(
            "The player does not fit at the pointer, or could not finish the level from there.");
    }
    start_test(std::move(level), options.is_by_pilot ? state_.pilot : "", context_.config.seed);
}

void EditorScreen::run_seeds() {
    const SharedLevelContent level = playable_level(state_.document().toml());
    const std::optional<BrainId> pilot = level->assets.brains.find(state_.pilot);
    if (!level->level.player || !pilot)
        throw ContentError("Place a player, and choose a pilot to fly it.");
    const Autopilot rival = brain_of(context_.config.rival_pilot(level->assets)).value_or(*pilot);
    state_.batch.emplace(level, context_.config.settings.difficulty,
                         AutopilotsBySeat{*pilot, rival});
}

void EditorScreen::watch_seed(std::uint64_t seed) {
    start_test(state_.batch->level(), state_.batch->pilot_name(), seed);
}

void EditorScreen::start_test(SharedLevelContent level, const std::string& pilot,
                              std::optional<std::uint64_t> seed) {
    attempt([&] { state_.level.update_recovery_copy(); });
    context_.runs.start_test(std::move(level), {pilot, seed});
    context_.screens.open<PlayScreen>(
        context_, LeaveLevelChoice{"BACK TO THE EDITOR", [this] { end_test(); }});
    context_.notices.replace_all(
        context_.window.touch
            ? "Pause to return to the editor, or to switch the autopilot."
            : "F5 returns to the editor. Tab switches between you and the pilot.");
}

void EditorScreen::end_test() {
    start_menu_demo(context_);
    context_.screens.close_above(*this);
    context_.notices.clear();
}

void EditorScreen::leave() {
    state_.level.recovery().clear();
    close();
}

// The panels take the keyboard and the mouse. A controller can only leave.
void EditorScreen::handle(const UiInput& input) {
    if (input.kind == UiInput::Kind::Back && !state_.level.has_unsaved_work()) leave();
}

// The panels draw the map.
void EditorScreen::draw(Canvas& canvas, float /*lag*/) {
    canvas.begin({.units = canvas.pixels()}, {}, quality_levels.back());
}

std::optional<std::string> EditorScreen::caption_level() const {
    return ai::printable(state_.level.name()) + (state_.level.has_unsaved_work() ? "*" : "");
}

void EditorScreen::on_content_replaced() { state_.document().replace_assets(library().assets); }

// Unsaved work is offered again when the editor next opens.
void EditorScreen::on_quit() {
    attempt([&] { state_.level.update_recovery_copy(); });
}

EditorScreen& open_editor(ClientContext& context) {
    return context.screens.open<EditorScreen>(context);
}

void edit_level_of(ClientContext& context, const Match& match, bool as_it_is_now) {
    const std::shared_ptr<const GameContent> content = match.content;
    const std::string scene = as_it_is_now ? editor::export_scene(match) : "";
    EditorScreen* screen = editor_under_test(context);
    if (screen) {
        screen->end_test();
    } else {
        // A replay's level, or one that the game wrote, may differ from any file.
        const bool is_from_file =
            !content->is_generated && content->source == context.runs.level()->source;
        show_title(context);
        screen = &open_editor(context);
        const std::filesystem::path file = content->source.name;
        screen->attempt([&] {
            if (is_from_file && !as_it_is_now) {
                screen->open(screen->library().entry_for(file));
            } else {
                screen->state().level.open_copy(file.stem().string(), content->source.text);
            }
        });
    }
    if (!as_it_is_now) return;
    editor::EditorState& state = screen->state();
    state.level.detach(state.level.name() + "-scene");
    state.document().set_text(scene);
    state.message = {
        "This is that moment, as a level with no file yet. Undo returns to the level as it was."};
}

EditorScreen* editor_under_test(const ClientContext& context) {
    for (Screen* screen : context.screens.top_to_bottom()) {
        auto* found = dynamic_cast<EditorScreen*>(screen);
        if (found != nullptr && screen != &context.screens.top()) return found;
    }
    return nullptr;
}

}  // namespace toroids
