// How mods' files merge into the assets and into each other. No test here touches the disk.
#include "content/mods/mod_stack.hpp"

#include "brains/think.hpp"
#include "content/mods/bark_files.hpp"
#include "content/mods/mod_sources.hpp"
#include "content/mods/toml_entries.hpp"
#include "content/toml/toml_writer.hpp"
#include "expedition/unused_units.hpp"
#include "match/match_edits.hpp"
#include "match/state_hash.hpp"
#include "support/catch.hpp"
#include "support/recorded_match.hpp"

using namespace toroids;
using namespace toroids::test;

namespace {

struct ModInMemory {
    std::string id;
    std::vector<ContentSourceFile> files;
    std::vector<std::string> needs;
};

AssetSources stack_of(AssetSources sources, const std::vector<ModInMemory>& mods) {
    for (ModInMemory mod : mods) {
        mod.files.push_back({"mod.toml", "name = '" + mod.id + "'"});
        add_mod(sources, {.id = mod.id, .name = mod.id, .needs = mod.needs, .folder = mod.id},
                mod.files);
    }
    return sources;
}

Assets load_stacked_mods(const std::vector<ModInMemory>& mods) {
    return load_assets(stack_of(*shipped_assets().sources, mods), vocabulary());
}

// Stacks a version of one small ship for each text. The mods are called a, b and so on.
AssetSources small_stack(const std::string& base, const std::vector<std::string>& texts) {
    std::vector<ModInMemory> mods;
    mods.reserve(texts.size());
    for (const std::string& text : texts)
        mods.push_back(
            {std::string(1, static_cast<char>('a' + mods.size())), {{"ships/x.toml", text}}});
    return stack_of({"assets", {{"ships/x.toml", base}}}, mods);
}

std::string merged_text(const std::string& base, const std::vector<std::string>& texts) {
    return to_inline_toml(small_stack(base, texts).parse("ships/x.toml"));
}

std::string as_inline(const std::string& text) {
    return to_inline_toml(parse_toml(text, "x.toml"));
}

std::vector<std::string> conflict_keys(const AssetSources& sources) {
    std::vector<std::string> keys;
    for (const ModConflict& conflict : report_on_mods(sources).conflicts)
        keys.push_back(conflict.key + ' ' + conflict.winner + '>' + conflict.loser);
    return keys;
}

// A mod with a concept, an upgrade that adds `health`, and a ship that speaks of the concept.
ModInMemory talking_mod(const std::string& id, int health) {
    return {
        id,
        {{"radio.toml", "memories = ['" + id + "_met']\nconcept." + id +
                            "_call = { priority = 7, patience = 5 }"},
         {"barks/raider.toml", "[[bark]]\nconcept = '" + id + "_call'\nlines = ['" + id + "!']"},
         {"upgrades.toml", "[[upgrade]]\nname = '" + id +
                               "'\ntitle = 'T'\ntext = 'T'\nfamily = 'hull'\n"
                               "icon = [[[0, 0], [9, 9]]]\nadd.health = " +
                               std::to_string(health)},
         {"ships/" + id + ".toml",
          "hull.outline = [[20, 0], [-9, 9], [-9, -9]]\nart.colour = '#ffb040'\n"
          "brain.state = [{ name = 'Wait', action = 'stop', transitions = [{ to = 'Call', after "
          "= " +
              std::to_string(health) +
              ", why = 'time' }] },\n{ name = 'Call', action = 'stop', bark = '" + id +
              "_call' }]"}}};
}

std::shared_ptr<const GameContent> level_with(const Assets& assets, const std::string& text) {
    return std::make_shared<const GameContent>(read_level(parse_toml(text, "level.toml"), assets));
}

const char* const level_of_both_mods = R"(needs = ["OWL", "bat"]
player.at = [300, 500]
loadout = [{ upgrades = ["owl", "bat"] }]
ship = [{ type = "owl", at = [800, 300] }, { type = "bat", at = [800, 700] }])";

}  // namespace

TEST_CASE("a mod's file changes only what it names") {
    const std::string base =
        "t = { a = 1, b = 2, l = [1, 2] }\ne = [{ name = 'p', x = 1, y = 2 }, { name = 'q', x = 3 "
        "}]";
    const auto [change, expected] = GENERATE(table<std::string, std::string>({
        {"",
         "t = { a = 1, b = 2, l = [1, 2] }\ne = [{ name = 'p', x = 1, y = 2 }, { name = 'q', x = 3 "
         "}]"},
        {"format = 1\nT.A = 9\nT.l = [7]\ne = [{ name = 'r' }, { name = 'P', y = 5 }]",
         "t = { a = 9, b = 2, l = [7] }\ne = [{ name = 'p', x = 1, y = 5 }, { name = 'q', x = 3 }, "
         "{ name = 'r' }]"},
        {"t.b.remove = true\nt.append.l = [3]\ne = [{ name = 'p', remove = true }]",
         "t = { a = 1, l = [1, 2, 3] }\ne = [{ name = 'q', x = 3 }]"},
        {"t = { replace = true, c = 4 }\ne = [{ name = 'p', replace = true, z = 6 }]",
         "t = { c = 4 }\ne = [{ name = 'p', z = 6 }, { name = 'q', x = 3 }]"},
        {"replace = true\nu = 1", "u = 1"},
    }));
    CAPTURE(change, merged_text(base, {change}));
    CHECK(has_same_value(small_stack(base, {change}).parse("ships/x.toml"),
                         parse_toml(expected, "x.toml")));
}

TEST_CASE("a file that repeats most of the original deletes nothing, and sets all that it gives") {
    const std::string base =
        "a = 1\nb = 2\nc = 3\nd = 4\ne = [{ name = 'p' }, { x = 1 }, { x = 2 }]";
    const std::string copy = "a = 9\nb = 2\nc = 3\ne = [{ name = 'p' }, { x = 1 }]";
    CHECK(merged_text(base, {"b = 8", copy}) == as_inline("a = 9" + base.substr(5)));
    CHECK(conflict_keys(small_stack(base, {"b = 8\nd = 8", copy})) ==
          std::vector<std::string>{"ships/x: b b>a"});
    CHECK(merged_text("layer = [{ bars = ['0'], pan = 0 }]",
                      {"layer = [{ bars = ['0'], pan = 1 }, { bars = ['2'] }]"}) ==
          as_inline("layer = [{ bars = ['0'], pan = 1 }, { bars = ['2'] }]"));
}

TEST_CASE("a mod that is a copy of all the assets, and of Endless, changes nothing") {
    ModInMemory copy{"copy", shipped_assets().sources->files};
    const std::string endless = shipped_level("endless")->source.text;
    copy.files.push_back({"endless.toml", endless});
    const Assets assets = load_stacked_mods({copy});
    CHECK(assets.warnings.empty());
    CHECK(assets.radio.book->barks().size() == shipped_assets().radio.book->barks().size());
    const AssetSources& sources = *assets.sources;
    for (const ContentSourceFile& file : shipped_assets().sources->files) {
        CAPTURE(file.name);
        CHECK(has_same_value(file.name.starts_with("barks/")
                                 ? *parse_bark_files(sources, file.name).from_assets
                                 : sources.parse(file.name),
                             sources.parse_unmodded(file.name)));
    }
    const TomlNode level = parse_toml(endless, "endless.toml");
    CHECK(has_same_value(level_with_mods(sources, level).root, level));
}

TEST_CASE("an edited copy of a file of barks changes those barks, and deletes none") {
    const auto barks = [](const std::string& list) { return "bark = [" + list + "]"; };
    const auto stacked = [&](const std::string& text) {
        return parse_bark_files(
            stack_of({"assets",
                      {{"barks/x.toml", barks("{ concept = 'c', name = 'n', lines = ['A'] },"
                                              "{ concept = 'c', when = 'p', lines = ['B'] },"
                                              "{ concept = 'c', lines = ['C'] },"
                                              "{ concept = 'd', lines = ['D'] }")}}},
                     {{"a", {{"barks/x.toml", text}}}}),
            "barks/x.toml");
    };
    const std::string copy = barks(
        "{ concept = 'c', name = 'n', lines = ['A'], cooldown = 5 },"
        "{ concept = 'c', when = 'q', lines = ['B'] },"
        "{ concept = 'c', lines = ['E', 'C'] }, { concept = 'e', lines = ['F'] }");
    const StackedBarkFiles files = stacked(copy);
    CHECK(to_inline_toml(*files.from_assets) ==
          as_inline(
              barks("{ concept = 'c', name = 'n', lines = ['A'], cooldown = 5 },"
                    "{ concept = 'c', when = 'q', lines = ['B'] },"
                    "{ concept = 'c', lines = ['C', 'E'] }, { concept = 'd', lines = ['D'] }")));
    CHECK(to_inline_toml(files.from_mods.at(0)) ==
          as_inline(barks("{ concept = 'e', lines = ['F'] }")));
    CHECK(stacked("when = 'r'\n" + copy).from_assets->peek("bark")->children.size() == 3);
    CHECK_FALSE(stacked("replace = true\n" + copy).from_assets);
}

TEST_CASE("two mods that each begin a list give one list in either order") {
    const auto [first, second] = GENERATE(table<std::string, std::string>({
        {"append.ship = [{ type = 'p' }]", "append.ship = [{ type = 'q' }]"},
        {"squad = [{ name = 'p' }]", "squad = [{ name = 'q' }]"},
    }));
    const ModInMemory a{"a", {{"endless.toml", first}}};
    const ModInMemory b{"b", {{"endless.toml", second}}};
    const auto level = [](const std::vector<ModInMemory>& mods) {
        return to_inline_toml(
            level_with_mods(stack_of({}, mods), parse_toml("extended_by_mods = true", "l")).root);
    };
    CHECK(level({a, b}) == level({b, a}));
}

TEST_CASE("a whole ship replaces an unrelated mod's, and anything less is merged into it") {
    const std::string whole = "hull.outline = [1]\nart.colour = 1\nbrain = 'wasp'\n";
    const std::string brain = "state = [{ name = 'p' }]";
    const auto with = [&](const std::string& ship) {
        return stack_of(
            {},
            {{"z", {{"ships/wasp.toml", whole + "x = 1\ny = 1"}, {"brains/wasp.toml", brain}}},
             {"a", {{"ships/wasp.toml", ship}, {"brains/wasp.toml", "state = [{ name = 'q' }]"}}}});
    };
    const AssetSources replaced = with(whole + "x = 2");
    CHECK(to_inline_toml(replaced.parse("ships/wasp.toml")) == as_inline(whole + "x = 2"));
    CHECK(conflict_keys(replaced) == std::vector<std::string>{"ships/wasp a>z", "brains/wasp a>z"});
    const AssetSources patched = with("x = 2\ny = 2");
    CHECK(patched.parse("ships/wasp.toml").peek("hull") != nullptr);
    CHECK(to_inline_toml(patched.parse("brains/wasp.toml")) ==
          as_inline("state = [{ name = 'p' }, { name = 'q' }]"));
    CHECK(conflict_keys(patched) == std::vector<std::string>{"ships/wasp (mixed) a>z"});
}

TEST_CASE("a mod's unit that no garrison has gets a warning") {
    const Assets assets = load_stacked_mods(
        {{"owl",
          {{"expedition/garrisons.toml",
            "unit = [{ name = 'a', cost = 1, ships.raider = 1 },\n{ name = 'b', cost = 1, "
            "ships.raider = 1 }]\ngarrison = [{ name = 'patrol', units.a = 1 }]"}}}});
    const ContentWarnings warnings = unused_unit_warnings(*read_expedition(assets));
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(warnings[0], has_text("owl/expedition/garrisons.toml:2:") && has_text("'b'"));
}

TEST_CASE("two mods conflict when they give one thing different values") {
    const std::string base =
        "t = { a = 1, b = 2, c = 3, l = [1] }\ne = [{ name = 'p', x = 1, y = 2 }]";
    const auto [first, second, key] = GENERATE(table<std::string, std::string, std::string>({
        {"t.a = 5", "t.b = 6", ""},
        {"t.a = 5", "t.a = 5.0", ""},
        {"t.append.l = [2]", "t.append.l = [3]", ""},
        {"e = [{ name = 'p', x = 5 }]", "e = [{ name = 'p', y = 6 }]", ""},
        {"t.a = 5", "t.a = 6", "t.a"},
        {"t.a = 1", "t.a = 6", "t.a"},
        {"n = 5", "n = 6", "n"},
        {"t.append.l = [2]", "t.l = [3]", "t.l"},
        {"t.a = 5", "t = { replace = true, b = 1 }", "t.a"},
        {"e = [{ name = 'p', x = 5 }]", "e = [{ name = 'p', remove = true }]", "e.p"},
        {"e = [{ name = 'p', remove = true }]", "e = [{ name = 'p', x = 5 }]", "e.p"},
    }));
    CAPTURE(first, second);
    AssetSources sources = small_stack(base, {first, second});
    CHECK(conflict_keys(sources) ==
          (key.empty() ? std::vector<std::string>() : std::vector{"ships/x: " + key + " b>a"}));
    sources.mods[1].needs = {"A"};
    CHECK(conflict_keys(sources).empty());
}

TEST_CASE("two mods that each add a concept, an upgrade and a ship give one game in either order") {
    const ModInMemory owl = talking_mod("owl", 1);
    const ModInMemory bat = talking_mod("bat", 5);
    std::vector<std::uint64_t> hashes;
    for (const Assets& assets : {load_stacked_mods({owl, bat}), load_stacked_mods({bat, owl})}) {
        CHECK(assets.warnings.empty());
        CHECK(report_on_mods(*assets.sources).conflicts.empty());
        CHECK(assets.radio.book->barks().size() == shipped_assets().radio.book->barks().size() + 2);
        TestMatch game(level_with(assets, level_of_both_mods));
        game.run(9);
        CHECK(game.player().health == assets.ships[assets.player_ship].hull.health + 6);
        CHECK(game.lines("owl_call").size() == 1);
        CHECK(game.lines("bat_call").size() == 1);
        hashes.push_back(hash_of(game.match));

        const auto events_of = [](const Assets& with) {
            RecordedMatch played(
                make_replay_header(level_with(with, shipped_level("trials/pincer")->source.text)));
            std::string log;
            for (int i = 0; i < 8 * ticks_per_second; ++i) {
                played.tick();
                log += event_lines(played.match(), played.report);
            }
            return log;
        };
        CHECK(events_of(assets) == events_of(shipped_assets()));
    }
    CHECK(hashes[0] == hashes[1]);
}

TEST_CASE("a replay holds its mods, and a level names one that is missing before anything else") {
    RecordedMatch played(make_replay_header(level_with(
        load_stacked_mods({talking_mod("owl", 1), talking_mod("bat", 2)}), level_of_both_mods)));
    played.run(2);
    CHECK(replay_verify_error(played.recorder.file_bytes()) == "none");
    CHECK_THAT(level_error(level_of_both_mods), has_text(":1:10: this level needs the mod 'OWL'"));
}

TEST_CASE("a mod's lines join a bark with the same conditions, or speak over it") {
    const auto bark = [](const std::string& keys) {
        return std::vector<ContentSourceFile>{
            {"barks/raider.toml", "when = 'speaker == raider'\n[[bark]]\n" + keys}};
    };
    const Assets assets =
        load_stacked_mods({{"a", bark("concept = 'charge'\nlines = ['One.']")},
                           {"b", bark("concept = 'charge'\nlines = ['Two.']")},
                           {"c", bark("concept = 'retreat'\npriority = 5\nlines = ['Bye.']")}});
    const auto line_count = [](const Assets& with) {
        std::size_t count = 0;
        for (const ai::Bark& each : with.radio.book->barks()) count += each.lines.size();
        return count;
    };
    CHECK(line_count(assets) == line_count(shipped_assets()) + 3);
    CHECK(assets.radio.book->barks().size() == shipped_assets().radio.book->barks().size() + 1);
}

TEST_CASE("an error in a merged file names the mod's file and line") {
    const auto [file, text, error] = GENERATE(table<std::string, std::string, std::string>({
        {"ships/raider.toml", "\nhull.health = 'many'",
         "owl/ships/raider.toml:2:15: 'health' is text"},
        {"rules.toml", "format = 2", "owl/rules.toml:1:10: format 2 is newer"},
        {"radio.toml", "concept.hoot = { priority = 7 }",
         "owl/radio.toml:1:16: this 'hoot' has no 'patience'"},
        {"actions.toml", "[[action]]\nname = 'flee'\n[[action]]\nname = 'flee'",
         "owl/actions.toml:4:"},
    }));
    CHECK_THROWS_WITH(load_stacked_mods({{"owl", {{file, text}}}}), has_text(error));
}

TEST_CASE("mods that together pass a limit are refused at the entry that does") {
    const auto sounds = [](const std::string& id) {
        std::string text;
        for (int i = 0; i < 100; ++i)
            text += "sound." + id + std::to_string(i) + ".voices = [{ wave = 'sine' }]\n";
        return ModInMemory{id, {{"sounds.toml", text}}};
    };
    CHECK_THROWS_WITH(load_stacked_mods({sounds("a"), sounds("b")}),
                      has_text("b/sounds.toml:") && has_text("the limit is 256"));
}

TEST_CASE("a change to a mod's part of a brain restarts that brain alone, in a running match") {
    const auto with_sight = [](const std::string& sight) {
        return level_with(
            load_stacked_mods({{"owl", {{"brains/hunter.toml", "senses.sight = " + sight}}}}),
            "player.at = [9, 9]\nship = [{ type = 'hunter', at = [900, 500] }]");
    };
    const auto before = with_sight("700");
    const auto after = with_sight("800");
    const auto hash = [](const GameContent& content, const char* brain) {
        return content.assets.brains[*content.assets.brains.find(brain)].source_hash;
    };
    CHECK(can_reload(*before, *after));
    CHECK(hash(*before, "hunter") != hash(*after, "hunter"));
    CHECK(hash(*before, "raider") == hash(*after, "raider"));
}
