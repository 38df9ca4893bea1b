// Finding mods on disk, ordering them, skipping the broken ones, and saving the list.
#include <sys/stat.h>

#include "cli/hot_reloader.hpp"
#include "cli/mods/mod_list_file.hpp"
#include "cli/mods/mod_names.hpp"
#include "cli/mods/mod_search.hpp"
#include "client/screens/expedition/map_contents.hpp"
#include "content/mods/mod_folder.hpp"
#include "support/catch.hpp"
#include "support/client_fixture.hpp"
#include "support/process.hpp"
#include "view/hud_view.hpp"

using namespace toroids;
using namespace toroids::test;

namespace {

struct ModFoldersFixture {
    void write(const std::string& file, const std::string& text) const {
        std::filesystem::create_directories((scratch / file).parent_path());
        write_file(scratch / file, text);
    }
    void install(const std::string& id, const std::string& file = "README",
                 const std::string& text = "", const std::string& needs = "") const {
        write("mods/" + id + "/mod.toml", "name = 'The " + id + "'\nneeds = [" + needs + "]");
        write("mods/" + id + '/' + file, text);
    }
    ContentLoader load() const { return ContentLoader::for_command(options, scratch / ""); }

    // Returns the ids in stack order, without loading anything. Those that are off have a '-'.
    std::string found() const {
        std::string ids;
        for (const KnownMod& mod :
             find_mods(scratch / "game", scratch / "mods",
                       read_mod_list(scratch / "mods.toml").entries, options.mods))
            ids += (mod.is_on ? "" : "-") + mod.def.id + ' ';
        return ids;
    }

    static int raider_health(const Assets& assets) {
        return assets.ships[*assets.ships.find("raider")].hull.health;
    }

    TempFolder scratch;
    CliOptions options;
};

}  // namespace

TEST_CASE_METHOD(ModFoldersFixture, "mods stack by the saved list, by name, and then as typed") {
    for (const char* id : {"c", "B", "a", "deep-1.0/deep"}) install(id);
    write("game/mods/sample/mod.toml", "name = 'Sample'");
    write("game/levels/campaign/01.toml", "");
    write("mods/__MACOSX/._a", "");
    write("mods/new.zip", "");
    CHECK(found() == "a B c deep -new.zip -sample ");
    std::filesystem::remove(scratch / "mods/new.zip");
    write_mod_list(scratch / "mods.toml", std::vector<ModSwitch>{{"c"}, {"sample"}, {"b", false}});
    CHECK(found() == "c sample -B a deep ");

    SECTION("a mod follows those that it needs") {
        install("c", "README", "", "'THE A'");
        CHECK(found() == "sample -B a c deep ");
    }
    SECTION("a folder loads once, and a mod that is off can be named by its id") {
        options.mods.named = {scratch / "mods/c/", "B", scratch / "mods/a/../c/mod.toml"};
        CHECK(found() == "sample a deep B c ");
        options.mods.uses_installed = false;
        CHECK(found() == "B c ");
    }
    SECTION(
        "a named folder stands in for an installed mod, and other ids that collide get numbers") {
        for (const std::string folder : {"v1/a", "v2/a", "mine", "Campaign"}) {
            write(folder + "/mod.toml", "name = 'X'");
            options.mods.named.push_back(scratch / folder);
        }
        CHECK(found() == "c sample -B deep a a-2 mine-2 Campaign-2 ");
    }
    SECTION("a folder that does not exist is an error") {
        options.mods.named = {"nowhere"};
        CHECK_THROWS_WITH(found(), has_text("nowhere:1:1: there is no such folder"));
    }
}

TEST_CASE_METHOD(ModFoldersFixture, "saving the list keeps absent mods, and a damaged file") {
    const std::filesystem::path file = scratch / "mods.toml";
    write_mod_list(file, std::vector<ModSwitch>{{"a"}, {"gone \"é\"", false}, {"b"}});
    write_mod_list(file, std::vector<ModSwitch>{{"b", false}, {"c"}, {"a"}});
    const std::vector<ModSwitch> expected{{"b", false}, {"gone \"é\"", false}, {"c"}, {"a"}};
    CHECK(read_mod_list(file).entries == expected);
    CHECK(read_mod_list(file).faults.empty());

    const std::string damaged = "[[mod]]\nid = 'x'\non = false\n[[mod]]\nid = ";
    write("mods.toml", damaged);
    CHECK_THAT(read_mod_list(file).faults.at(0), has_text("mods.toml:"));
    write_mod_list(file, std::vector<ModSwitch>{{"a"}});
    CHECK(read_mod_list(file).entries == std::vector<ModSwitch>{{"x", false}, {"a"}});
    CHECK(read_file(scratch / "mods.toml.bad-1") == damaged);

    write("mods.toml", "format = 2");
    CHECK_THROWS_WITH(write_mod_list(file, expected), has_text("newer version"));
    CHECK(read_file(file) == "format = 2");
}

TEST_CASE_METHOD(ModFoldersFixture,
                 "each broken mod is skipped with its cause, and the others load") {
    install("a_uses_z", "ships/raider.toml", "weapon.sound = 'hoot'");
    install("b_syntax", "radio.toml", "concept = {");
    install("c_needs_b", "README", "", "'b_syntax'");
    install("d_level", "art.toml",
            "backdrop.spare = { grid = '#000000', colour = '#000000', haze = [] }");
    write("mods/d_level/upgrades.toml", "[[upgrade]]\nname = 'ricochet'\nmost = 3");
    write("mods/d_level/ships/drone.toml", "hull.fixture = true");
    install("e_expedition", "expedition/garrisons.toml",
            "unit = [{ name = 'guard', remove = true }]");
    install("e_sector", "expedition/hazards.toml",
            "hazard = [{ name = 'x', title = 'X', text = 'X', trigger = { name = 'x' } }]");
    install("f_absent", "README", "", "'nothing'");
    install("g_circle", "README", "", "'h_circle'");
    install("h_circle", "README", "", "'g_circle'");
    write("mods/i_bare/ships/raider.toml", "hull.health = 1");
    install("z", "sounds.toml", "sound.hoot.voices = [{ wave = 'sine' }]");
    write("mods/z/ships/raider.toml", "\xef\xbb\xbfhull.health = 9\r\n");
    write("mods/z/levels/bad.toml", "player.at = 'here'");
    write("mods/z/levels/campaign/01.toml", "player.at = [9, 9]\nrock = [{ at = [500, 500] }]");
    ContentLoader loader = load();
    const std::map<std::string, std::string> causes{
        {"b_syntax", "b_syntax/radio.toml:1:"},
        {"c_needs_b", "'b_syntax', which is skipped"},
        {"d_level", "d_level/mod.toml:1:1: this mod breaks " + (source_dir() / "levels").string()},
        {"e_expedition", "unknown unit 'guard'"},
        {"e_sector", "the hazard 'x' has a fault"},
        {"f_absent",
         "f_absent/mod.toml:2:9: this mod needs the mod 'nothing', which is not installed"},
        {"g_circle", "break the circle"},
        {"h_circle", "'g_circle', which is skipped"},
        {"i_bare", "i_bare/mod.toml:1:1: a mod needs this file"}};
    for (const auto& [id, cause] : causes)
        CHECK_THAT(find_known_mod(loader.mods(), id)->error, has_text(cause));
    CHECK(loader.assets().warnings.size() == causes.size());
    CHECK(loader.assets().sources->mods.size() == 2);
    CHECK(raider_health(loader.assets()) == 9);
    CHECK_NOTHROW(loader.level("z/campaign/01"));
    CHECK_THROWS_WITH(loader.level("z/bad"), has_text("z/levels/bad.toml:1:"));
    CHECK_THROWS_WITH(loader.level("b_syntax/any"), has_text("the mod 'b_syntax' is skipped"));
}

TEST_CASE_METHOD(ModFoldersFixture,
                 "a mod keeps its id in any folder, and the newer copy is used") {
    write("mods/wasp/mod.toml", "id = 'wasp'\nname = 'W'\nversion = '1.9'");
    write("mods/wasp (1)/mod.toml", "id = 'wasp'\nname = 'W'\nversion = '1.10'");
    write("mods/wasp (1)/levels/new.toml",
          "needs = ['wasp']\nplayer.at = [9, 9]\nrock = [{ at = [500, 500] }]");
    ContentLoader loader = load();
    CHECK_NOTHROW(loader.level("wasp/new"));
    REQUIRE(loader.assets().warnings.size() == 1);
    CHECK_THAT(loader.assets().warnings[0], has_text("wasp (1) is a newer copy of the mod 'wasp'"));
    options.mods.named = {scratch / "mods/wasp"};
    CHECK(found() == "wasp ");
    write("mods/wasp/mod.toml", "id = '../x'\nname = 'W'");
    CHECK_THROWS_WITH(read_mod_def("wasp", scratch / "mods/wasp"), has_text("an id has no '/'"));
}

TEST_CASE_METHOD(ModFoldersFixture, "a misplaced or misnamed file is the first thing reported") {
    std::string expected;
    SECTION("a ship that the barks need") {
        install("wasp", "Ships/wasp.toml", "hull.health = 1");
        write("mods/wasp/barks/wasp.toml",
              "bark = [{ concept = 'charge', when = 'speaker == wasp', lines = ['Bzz'] }]");
        expected = "rename the folder 'Ships' to 'ships'";
    }
    SECTION("a campaign") {
        install("wasp", "campaign/01.toml", "player.at = [9, 9]");
        expected = "wasp/levels/campaign";
    }
    SECTION("mod.toml") {
        write("mods/wasp/mod.toml.txt", "name = 'W'");
        expected = "mod.toml.txt:1:1: the game never reads this file; rename it to mod.toml";
    }
    SECTION("a mod with no folder of its own") {
        for (const char* file : {"mods/mod.toml", "mods/ships/a.toml", "mods/barks/a.toml"})
            write(file, "name = 'W'");
        CHECK(found() == "mods ");
        expected = "unpacked straight into the folder of mods";
    }
    CHECK_THAT(load().assets().warnings.at(0), has_text(expected));
}

TEST_CASE_METHOD(ModFoldersFixture, "an error suggests the name that was meant, or 'replace'") {
    install("a", "ships/raidr.toml", "hull.health = 9");
    install("b", "expedition/garrisons.toml", "garrison = [{ name = 'patorl', units.wing = 1 }]");
    install("c", "upgrades.toml", "[[upgrade]]\nname = 'ricochett'\nmost = 3");
    install("d", "expedition/garrisons.toml", "unit = [{ name = 'guard', remove = true }]");
    install("e", "brains/hunter.toml",
            read_file(source_dir() / "tests/data/assets/1/brains/hunter.toml"));
    const ContentLoader loader = load();
    const std::map<std::string, std::string> advice{{"a", "did you mean 'raider'?"},
                                                    {"b", "did you mean 'patrol'?"},
                                                    {"c", "did you mean 'ricochet'?"},
                                                    {"d", "'replace = true'"},
                                                    {"e", "begin it with 'replace = true'"}};
    for (const auto& [id, text] : advice)
        CHECK_THAT(find_known_mod(loader.mods(), id)->error, has_text(text));
}

TEST_CASE_METHOD(ModFoldersFixture, "a run that was saved before mods keeps the unmodded maps") {
    install("owl", "expedition/garrisons.toml",
            "garrison = [{ name = 'owl', title = 'O', text = 'O', units.wing = 1 }]");
    CHECK(map_contents_of(*with_map_contents(load().expedition(), {})) ==
          map_contents_of(*read_expedition(shipped_assets())));
}

TEST_CASE("a mod's accents and punctuation are kept in capitals, and have glyphs") {
    CHECK(word_for_mod("Guêpe Noire") == "guepe_noire");
    CHECK(word_for_mod("Gue\u0302pe Łódź") == "guepe_lodz");
    const std::string heading = to_upper_case("“Guêpes” – ‘čœ’ — ß…");
    CHECK(heading == "“GUÊPES” – ‘ČŒ’ — ß…");
    for (const char32_t character : decode_utf8(heading))
        CHECK(shipped_assets().font.glyphs.contains(character));
}

TEST_CASE_METHOD(ModFoldersFixture, "a mod reads nothing outside its folder") {
    namespace fs = std::filesystem;
    install("owl", "ships/real.toml");
    write("outside/secret.toml", "secret = 1");
    const fs::path folder = scratch / "link";
    fs::create_directory_symlink(scratch / "mods/owl", folder);
    fs::create_symlink("real.toml", folder / "ships/same.toml");
    CHECK(list_mod_files(folder).size() == 3);

    std::string error = "does not lead to anything inside the mod's folder";
    SECTION("a link to a file") {
        fs::create_symlink("../../outside/secret.toml", folder / "radio.toml");
    }
    SECTION("a link to a folder") {
        fs::create_directory_symlink(scratch / "outside", folder / "levels");
    }
    SECTION("a link to a device") { fs::create_symlink("/dev/null", folder / "art.toml"); }
    SECTION("a FIFO") {
        fs::remove(folder / "mod.toml");
        REQUIRE(mkfifo((folder / "mod.toml").c_str(), 0600) == 0);
        error = "not a regular file";
        CHECK_THROWS_WITH(read_mod_def("owl", folder), has_text(error));
    }
    SECTION("a loop of links") {
        fs::create_directory_symlink("..", folder / "ships/loop");
        error = "nest at most 8 deep";
    }
    SECTION("too much text") {
        for (const char* name : {"a", "b", "c", "d", "e"})
            write(std::string("link/ships/") + name + ".toml", std::string(2000000, '#'));
        error = "limit of 8 MiB";
    }
    CHECK_THROWS_WITH(read_mod_files(folder, *shipped_assets().sources), has_text(error));
}

TEST_CASE_METHOD(ModFoldersFixture,
                 "a running game follows its mods, and keeps the last good version of one") {
    options = {
        .subcommand = CliOptions::Subcommand::Play, .level = "trials/hunter", .pilot = "idle"};
    ContentLoader loader = load();
    SaveStore store;
    HotReloader reloader(options, loader, store);
    GameClient client(make_game_config(options, loader, store), store);
    const auto health_after_reload = [&] {
        for (int i = 0; i < 2; ++i) reloader.check_for_changes(client);
        return raider_health(client.session().latest_content()->assets);
    };
    install("owl", "ships/raider.toml", "hull.health = 9");
    CHECK(health_after_reload() == 9);
    write("mods/owl/ships/raider.toml", "hull.helth = 11");
    CHECK(health_after_reload() == 9);
    CHECK_THAT(client.notice(), has_text("owl/ships/raider.toml:1:") && has_text("last good"));
    write("mods/owl/ships/raider.toml", "hull.health = 12 ");
    CHECK(health_after_reload() == 12);
    install("bat", "ships/raider.toml", "hull.health = 7");
    CHECK(health_after_reload() == 12);
    loader.save_mod_list(std::vector<ModSwitch>{{"owl"}, {"bat"}});
    CHECK(health_after_reload() == 7);
}
