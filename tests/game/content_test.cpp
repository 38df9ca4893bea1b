// Tests of reading levels and assets: tolerated variations, size limits and error messages.
#include "brains/think.hpp"
#include "match/state_hash.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"
#include "support/test_match.hpp"

using namespace toroids;

namespace {

constexpr const char* valid_level = R"(format = 1
name = "Across the seam"
size = [1920, 1080]
objective = "survive"   # until time_limit; or "clear" (the default)
time_limit = 20

[player]
at = [1880, 540]
heading = 0
lives = 3

[[rock]]
at = [900, 200]
velocity = [40, -10]
size = 3                # 1 is the smallest

[[ship]]
type = "raider"
at = [160, 540]
heading = 180
team = "red"

[[pickup]]
type = "shield"
at = [60, 900]
)";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    REQUIRE(text.find(from) != std::string::npos);
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

std::uint64_t hash_after_play(const std::string& level) {
    test::TestMatch game(level, {}, "fsm");
    game.run(3);
    return hash_of(game.match);
}

template <class LoadFunction>
std::string content_error_from(LoadFunction load) {
    try {
        load();
    } catch (const ContentError& error) {
        return error.what();
    }
    return "no fault";
}

std::string brain_error(const std::string& brain) {
    return content_error_from([&] {
        read_brain(parse_toml(brain, "b.toml"), test::shipped_assets(), vocabulary().ships);
    });
}

// A temporary copy of the shipped assets, which a test may add to or corrupt.
struct TempAssetCopy {
    test::TempFolder scratch;

    TempAssetCopy() {
        std::filesystem::copy(test::source_dir() / "assets", scratch / "",
                              std::filesystem::copy_options::recursive);
    }
    Assets load() const { return load_assets(scratch / "", vocabulary()); }
    void edit(const std::string& file, const std::string& from, const std::string& to) const {
        test::write_file(scratch / file, replaced(test::read_file(scratch / file), from, to));
    }
};

}  // namespace

TEST_CASE("a level gives the same game however it was saved or capitalised") {
    const std::uint64_t expected = hash_after_play(valid_level);
    CHECK(hash_after_play(std::string("\xef\xbb\xbf") + valid_level) == expected);
    CHECK(hash_after_play(replaced(valid_level, "\n", "\r\n")) == expected);
    CHECK(hash_after_play(replaced(valid_level, "= 3", "= 3.0")) == expected);
    CHECK(hash_after_play(replaced(valid_level, "format = 1", "format = 1.0")) == expected);
    CHECK(hash_after_play(replaced(valid_level, "540", "540.0")) == expected);
    for (const auto& [from, to] : {std::pair("raider", "Raider"),
                                   {"shield", "SHIELD"},
                                   {"survive", "Survive"},
                                   {"[[rock]]", "[[Rock]]"},
                                   {"heading", "Heading"}}) {
        CHECK(hash_after_play(replaced(valid_level, from, to)) == expected);
    }
    CHECK(hash_after_play(replaced(valid_level, "[40, -10]", "[40, -11]")) != expected);
}

TEST_CASE("an error in a level is reported with its location and its fix") {
    const auto [from, to, message] = GENERATE(table<std::string, std::string, std::string>({
        {"velocity", "velocty", "test.toml:14:1: unknown key 'velocty'; did you mean 'velocity'?"},
        {"at = [900", "att = [900",
         "test.toml:13:1: this 'rock' has no 'at'; add it, or is 'att' a misspelling of it?"},
        {"[[pickup]]", "[[pickups]]",
         "test.toml:23:3: unknown key 'pickups'; did you mean 'pickup'?"},
        {"raider", "raidr", "test.toml:18:8: unknown ship type 'raidr'; did you mean 'raider'?"},
        {"\"shield\"", "\"laser\"", "the choices are: shield, spread, rapid, pierce, repair, bomb"},
        {"at = [60, 900]", "", "test.toml:23:1: this 'pickup' has no 'at'; add it"},
        {"size = 3", "size = -3", "test.toml:15:8: 'size' is -3; write a number from 1 to 4"},
        {"size = 3", "size = 2.5", "write a whole number"},
        {"[1920, 1080]", "[-1920, 1080]", "test.toml:3:9: 'size' is -1920"},
        {"heading = 0", "heading = nan", "test.toml:9:11: 'heading' is nan"},
        {"[40, -10]", "[inf, 0]", "test.toml:14:13: 'velocity' is inf"},
        {"lives = 3", "lives = \"3\"", "'lives' is text here; write a number, without quotes"},
        {"[40, -10]", "[40,5, -10]", "'velocity' has 3 values; write two"},
        {"[900, 200]", "[9000, 200]", "far outside the arena"},
        {"[[rock]]", "[rock]", "write [[rock]], with two brackets"},
        {"lives = 3", "lives = 3\nLives = 4", "keep one spelling"},
        {"lives = 3", "hint = 'Hello'", "'hint' is inside 'player' here; move it to the top"},
        {"\"survive\"", "survive", "put text in \"quotes\""},
        {"\"raider\"", "\"player\"", "place it with [player]"},
        {"time_limit = 20", "rules.senses.raider.sigth = 3", "did you mean 'sight'?"},
        {"format = 1", "format = 2", "format 2 is newer than this game"},
        {"time_limit = 20", "time_limit = 20s", "test.toml:5:16: not valid TOML"},
        {"time_limit = 20", "rules.rocks.sped = 3", "did you mean 'speed'?"},
        {"time_limit = 20", "rules.ships.radier.hull.health = 3", "did you mean 'raider'?"},
        {"time_limit = 20", "wave = [{ pickup = [{ type = 'bomb' }] }]",
         "this wave brings nothing"},
        {"\"survive\"", "\"endless\"", "add a [[wave]]"},
        {"seam",
         "s\xe9"
         "am",
         "save the file as UTF-8"},
    }));
    CHECK_THAT(test::level_error(replaced(valid_level, from, to)), has_text(message));
}

TEST_CASE("UTF-16, and content past a limit, are refused") {
    CHECK_THAT(test::level_error(std::string("\xff\xfe"
                                             "f\0o\0",
                                             6)),
               has_text("test.toml:1:1: the file is UTF-16"));
    CHECK_THAT(test::level_error(std::string("f\0o\0", 4)), has_text("UTF-16"));
    CHECK_THAT(test::level_error(std::string(3 << 20, '\n')), has_text("limit of 2 MiB"));
    CHECK_THAT(test::level_error("a = " + std::string(30, '[') + std::string(30, ']')),
               has_text("nest more than 16"));
    CHECK_THAT(test::level_error("a = " + std::string(100000, '[')), has_text("test.toml:1:"));
    CHECK_THAT(test::level_error("# nothing\n"), has_text("the file is empty"));
    std::string keys;
    std::string quoted_keys;
    std::string rocks;
    for (int i = 0; i < 100000; ++i) keys += "a.";
    for (int i = 0; i < 100000; ++i) quoted_keys += "',='.";
    for (int i = 0; i < 5001; ++i) rocks += "[[rock]]\nat = [1, 1]\n";
    CHECK_THAT(test::level_error(keys + "a = 1"), has_text("nest more than 16"));
    CHECK_THAT(test::level_error(quoted_keys + "a = 1"), has_text("nest more than 16"));
    CHECK_THAT(test::level_error(rocks), has_text("the limit is 5000"));
}

TEST_CASE("every asset gives the same game with a byte-order mark, CRLF and trailing blanks") {
    const auto played = [](const AssetSources& sources) {
        const TomlNode level = read_toml(test::source_dir() / "levels/trials/relay.toml");
        test::TestMatch game(std::make_shared<const GameContent>(
                                 read_level(level, load_assets(sources, vocabulary()))),
                             {}, "fsm");
        game.run(8);
        REQUIRE_FALSE(game.radio_traces.empty());
        return hash_of(game.match);
    };
    AssetSources sources = *test::shipped_assets().sources;
    const std::uint64_t expected = played(sources);
    for (ContentSourceFile& file : sources.files)
        file.text = "\xef\xbb\xbf" + replaced(file.text, "\n", "\r\n") + " \t";
    CHECK(played(sources) == expected);
}

TEST_CASE("a table with too many keys, and a folder with too many files, are refused") {
    std::string keys;
    AssetSources sources = *test::shipped_assets().sources;
    for (int i = 0; i < 2001; ++i) {
        keys += "k" + std::to_string(i) + " = 1\n";
        sources.files.push_back({"brains/b" + std::to_string(i) + ".toml", "extends = 'fsm'"});
    }
    CHECK_THAT(test::level_error(keys),
               has_text("test.toml:1:1: this table has 2001 keys, and the limit is 2000"));
    CHECK_THAT(content_error_from([&] { load_assets(sources, vocabulary()); }),
               has_text("'brains' has more than the limit of 1,000 files"));
}

TEST_CASE("an error in a brain is located down to the word in a condition") {
    const std::string state = "[[state]]\nname = 'A'\n";
    CHECK(brain_error(state + "transitions = [{ to = 'A', when = 'lull and helth < 1' }]") ==
          "b.toml:3:45: unknown fact 'helth'; did you mean 'health'?");
    CHECK_THAT(brain_error(state + "transitions = [{ to = 'B' }]"),
               has_text("b.toml:3:23: unknown state 'B'"));
    CHECK_THAT(brain_error(state + "transitions = [{ when = 'lull' }]"),
               has_text("exactly one of"));
    CHECK_THAT(brain_error(state + "action = 'wandr'"), has_text("did you mean 'wander'?"));
    CHECK_THAT(brain_error(state + "action = 'wander'\nrange = 3"),
               has_text("unknown key 'range'"));
    CHECK_THAT(brain_error(state + "deliberates = true\n[[state]]\nname = 'B'\ndeliberates = true"),
               has_text("more than one state deliberates"));
    CHECK_THAT(brain_error(state + state), has_text("b.toml:4:8: there is already a state 'A'"));
    CHECK_THAT(brain_error(state + "[senses]\nlull = { begins_at = 3, ends_at = 3 }"),
               has_text("from 4 to"));
}

TEST_CASE_METHOD(TempAssetCopy, "an error in an asset names its file") {
    const auto [file, from, to, message] =
        GENERATE(table<std::string, std::string, std::string, std::string>({
            {"ships/raider.toml", "[19, 19], [-5, 26]", "[-5, 26], [19, 19]",
             "list the corners clockwise"},
            {"brains/novice.toml", "\"fsm\"", "\"novice\"", "in a circle"},
            {"rules.toml", "bounce = 0.97", "", "has no 'bounce'"},
            {"sounds.toml", "[sound.warp]", "[sound.other]", "has no 'warp'"},
            {"font.toml", "03 0c 5c\"", "03 0c 5z\"", "'5z' is not a point"},
            {"actions.toml", R"(needs = ["peeked"])", R"(needs = ["peaked"])",
             "did you mean 'peeked'?"},
            {"actions.toml", R"(needs = ["peeked"])", R"(needs = ["health"])", "number"},
            {"brains/hunter.toml", R"("duck")", R"("dock")", "unknown action 'dock'"},
            {"brains/hunter.toml", R"(["fetched"])", R"(["perched"])",
             "none of this brain's actions gives perched"},
            {"brains/sniper.toml", R"("snipe", "take_cover")", R"("slip_away")",
             "has 'slip_away' already"},
            {"brains/hunter.toml", R"(["guarded", "not exposed"])", R"(["perched", "not exposed"])",
             "actions gives perched"},
            {"brains/tender.toml", R"(fact = "ally_health")", R"(fact = "restless")",
             "is true or false"},
            {"brains/dreadnought.toml", R"(["cool", "broadside"])", R"(["cool", "circle"])",
             "has a place in the tree already"},
            {"playbooks/leader.toml", R"(, "press"])", "]", "no task has this one as a child"},
            {"playbooks/leader.toml", R"(["rally", "lead"])", R"(["rally", "regroup"])",
             "task 'regroup': it recurses with no way out"},
            {"playbooks/leader.toml", R"(["together"])", R"(["together", "sise -= 1"])",
             "did you mean 'size'?"},
        }));
    edit(file, from, to);
    CHECK_THAT(content_error_from([&] { load(); }), has_text(file + ":") && has_text(message));
}

TEST_CASE_METHOD(TempAssetCopy, "a new enemy takes one TOML file, and plans and fights") {
    test::write_file(scratch / "ships/wasp.toml", R"(
        hull = { outline = [[20, 0], [-14, 14], [-14, -14]], health = 2 }
        handling = { thrust = 500, reverse = 400, strafe = 400, turn = 240 }
        weapon = { speed = 600, wind_up = 0.5, traverse = 15, magazine = 1, reload = 1 }
        art.colour = "#ffff00"

        [brain]
        extends = "reflexes"
        planner.actions = ["close_in", "attack", "reload_on_the_run"]
        goal = [{ name = "sting", wants = ["enemy_hurt"] }])");
    test::TestMatch game(std::make_shared<const GameContent>(
        read_level(parse_toml(replaced(valid_level, "raider", "wasp"), "t.toml"), load())));
    game.run(12);
    CHECK(game.all<event::WeaponFired>().size() > 2);
    CHECK_FALSE(game.all<event::ShipHit>().empty());
    CHECK(std::ranges::any_of(game.mind_traces, [](const MindTrace& trace) {
        const auto* record = std::get_if<GoapPlanRecord>(&trace.event);
        return record != nullptr && record->decision.steps.size() == 3;
    }));
}

TEST_CASE("the font has printable ASCII and Latin accents, and a box for the rest") {
    const Font& font = test::shipped_assets().font;
    for (char32_t c = '!'; c <= '~'; ++c) CHECK_FALSE(font.glyphs.at(c).strokes.empty());
    for (const char32_t c : decode_utf8("éÈñüÇåøß")) CHECK(font.glyphs.contains(c));
    CHECK(&font[U'語'] == &font[0xfffd]);
    CHECK(decode_utf8("a\xc3\xa9\xff\xe2\x82") == U"aé\ufffd\ufffd");
}
