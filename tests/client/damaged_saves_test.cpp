// Loading saves that were edited by hand or damaged: every valid value is kept.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/saves/save_store.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"

using namespace toroids;

namespace {

struct HandEditedSaveFile {
    test::TempFolder scratch;
    std::optional<SaveStore> store;
    std::string notices;

    // Writes the file, then loads and repairs the store as the game does at start-up.
    void open(const std::string& name, const std::string& text) {
        store.reset();
        test::write_file(scratch / name, text);
        store.emplace(scratch / "").repair();
        notices = fmt::format("{}", fmt::join(store->take_notices(), "\n"));
    }
    std::string settings_from(const std::string& text) {
        open("settings.toml", text);
        return to_toml_text(store->settings());
    }
    KeyOrButtonCode first_key(ShipControl control,
                              KeyBindingLayout layout = KeyBindingLayout::Solo) const {
        return store->settings().bindings[{layout, control}];
    }

    static std::string released_file(const std::string& name) {
        return test::read_file(std::filesystem::path(TOROIDS_TEST_DATA) / "saves/1" / name);
    }
    static std::string edited_file(const std::string& name, const std::string& from,
                                   const std::string& to) {
        std::string text = released_file(name);
        return text.replace(text.find(from), from.size(), to);
    }
};

}  // namespace

TEST_CASE_METHOD(HandEditedSaveFile,
                 "the obvious spellings of a setting are accepted, with no notice") {
    const auto [typed, meant] = GENERATE(table<std::string, std::string>({
        {"shake = false", "shake = 'off'"},
        {"shake = off # too much", "shake = 'off'"},
        {"shake = 0", "shake = 'off'"},
        {"auto-fire = 'Yes'", "auto_fire = 'on'"},
        {"palette = 'color-blind'", "palette = 'colour-blind'"},
        {"palette = Colourblind", "palette = 'colour-blind'"},
        {"players = 2", "players = 'two'"},
        {"speed = 75", "speed = '75%'"},
        {"speed = 0.75", "speed = '75%'"},
        {"music = '3'", "music = 3"},
        {"[keys.solo]\nfire = 'F'", "[keys.solo]\nfire = ['F', '']"},
        {"[keys.solo]\nfire = ctrl", "[keys.solo]\nfire = ['Left Ctrl']"},
        {"shake = 'on'\n[end]\nshake = 'off'", "shake = 'off'"},
    }));
    CAPTURE(typed);
    const std::string expected = settings_from("format = 1\n" + meant + "\n[end]\n");
    CHECK(expected != to_toml_text(Settings{}));
    CHECK(settings_from(typed) == expected);
    CHECK(notices.empty());
}

TEST_CASE_METHOD(HandEditedSaveFile,
                 "only the bad setting is dropped, and the player is told which") {
    const auto [bad, cause] = GENERATE(table<std::string, std::string>({
        {"music = 99", "settings.toml:11:9: unknown music '99'"},
        {"music = [0", "settings.toml:11:1: 'music = [0' is not valid TOML"},
        {"music = \"0", "settings.toml:11:1: "},
        {"musik = 0", "did you mean 'music'?"},
        {"voice = 3", "settings.toml:11:1: 'voice = 3' is not valid TOML, or is a repeat"},
        {std::string("\0\xff junk", 7), "settings.toml:11:1: "},
    }));
    const std::string expected = settings_from(edited_file("settings.toml", "music = 0", ""));
    const std::string text = edited_file("settings.toml", "music = 0", bad);
    CHECK(settings_from(text) == expected);
    CHECK_THAT(notices, has_text(cause) && has_text("settings.toml.bad-1"));
    CHECK(test::read_file(scratch / "settings.toml.bad-1") == text);
    CHECK(settings_from(test::read_file(scratch / "settings.toml")) == expected);
    CHECK(notices.empty());
}

TEST_CASE_METHOD(HandEditedSaveFile,
                 "one bad value in progress or scores loses no win and no run") {
    const auto [from, to] =
        GENERATE(table<std::string, std::string>({{"\"normal\"", "\"medium\""},
                                                  {"marks = []", "marks = ['cheat']"},
                                                  {"marks = []", "marks = ["},
                                                  {"difficulty", "dificulty"}}));
    open("progress.toml", edited_file("progress.toml", from, to));
    CHECK_THAT(notices, has_text("progress.toml:"));
    REQUIRE(store->campaign().cleared.size() == 2);
    CHECK(store->campaign().cleared.at("campaign/01").score == 31250);
    CHECK(store->campaign().cleared.at("campaign/02").difficulty == Difficulty::Hard);

    open("scores.toml", edited_file("scores.toml", from, to));
    CHECK_THAT(notices, has_text("scores.toml:"));
    CHECK(store->scores().tables[index_of(HighScoreTable::Campaign)].at(0).score == 80150);
    CHECK(store->scores().tables[index_of(HighScoreTable::Endless)].at(0).seed == 271828);
}

TEST_CASE_METHOD(HandEditedSaveFile,
                 "a run with a bad id is kept once, and a bad score drops only its run") {
    open("scores.toml", edited_file("scores.toml", "id = \"2\"", "id = 'two'"));
    CHECK(store->scores().tables[index_of(HighScoreTable::Endless)].size() == 1);
    open("scores.toml", edited_file("scores.toml", "80150", "'lots'"));
    CHECK(store->scores().tables[index_of(HighScoreTable::Campaign)].empty());
    CHECK(store->scores().tables[index_of(HighScoreTable::Endless)].size() == 1);
}

TEST_CASE_METHOD(HandEditedSaveFile,
                 "a file that is cut short anywhere keeps every entry before the cut") {
    const std::string whole = released_file("progress.toml");
    const std::size_t second = whole.rfind("[[cleared]]");
    for (std::size_t size = second; size < whole.size(); size += 3) {
        open("progress.toml", whole.substr(0, size));
        REQUIRE((store->campaign().cleared.at("campaign/01") == BestLevelResult{31250}));
    }
}

TEST_CASE_METHOD(HandEditedSaveFile, "a file that is not text is named, and kept as a copy") {
    const std::string utf16(
        "\xff\xfe"
        "f\0o\0",
        6);
    open("progress.toml", utf16);
    CHECK_THAT(notices, has_text("save it as UTF-8"));
    CHECK(test::read_file(scratch / "progress.toml.bad-1") == utf16);
}

TEST_CASE_METHOD(HandEditedSaveFile,
                 "reading a damaged file changes nothing until the player can be told") {
    const std::string text = edited_file("progress.toml", "\"normal\"", "\"medium\"");
    test::write_file(scratch / "progress.toml", text);
    CHECK(SaveStore(scratch / "").campaign().cleared.size() == 2);
    CHECK(test::read_file(scratch / "progress.toml") == text);
    CHECK_FALSE(std::filesystem::exists(scratch / "progress.toml.bad-1"));
}

TEST_CASE_METHOD(HandEditedSaveFile, "no file leaves a control without a key of its own") {
    const std::string keys = GENERATE(
        "solo.fire = []", "solo.fire = ['', '']", "solo.fire = 'Escape'", "solo.fire = 'Nonsense'",
        "solo.fire = 7", "solo.fire = 'H'", "solo = { fire = 'X', jump = 'X' }",
        "first.fire = 'Left'",
        "controller = { left = ['dpleft', 'x'], right = ['dpright', 'y'], fire = ['a', 'b'] }");
    CAPTURE(keys);
    open("settings.toml", "keys." + keys);
    CHECK_THAT(notices, has_text("had no key, so it is now"));
    const KeyBindings& bindings = store->settings().bindings;
    for (std::size_t layout = 0; layout < layout_names.size(); ++layout) {
        for (const BindingSlot slot : slots_of(static_cast<KeyBindingLayout>(layout))) {
            CHECK_FALSE(bindings.find_conflict(slot, bindings[slot]));
            CHECK((bindings[slot] != KeyOrButtonCode::None ||
                   bindings[{slot.layout, slot.control, 1 - slot.index}] != KeyOrButtonCode::None));
        }
    }
}

TEST_CASE_METHOD(HandEditedSaveFile,
                 "a key that the file binds is removed from its default control") {
    open("settings.toml", "keys.solo.fire = 'A'");
    CHECK(notices.empty());
    CHECK(store->settings().bindings.control_of(
              KeyBindingLayout::Solo, KeyOrButtonCode{SDL_SCANCODE_A}) == ShipControl::Fire);
    CHECK(first_key(ShipControl::Left) == KeyOrButtonCode{SDL_SCANCODE_LEFT});
}

TEST_CASE_METHOD(HandEditedSaveFile,
                 "a notice of many bad values is short, and has the line of each") {
    open("settings.toml",
         "music = 77\nshake = 'off'\nspeed = 3\nvoice = -1\nquality = 'x'\n"
         "palette = 9\nrumble = 'y'\nflashes = 7\n");
    CHECK_THAT(notices, has_text("settings.toml:3:") && has_text("settings.toml:7:") &&
                            has_text("Other lines: 1, 4, 5, 6, 8.") &&
                            has_text("settings.toml.bad-1"));
    CHECK(notices.size() < 400);
}
