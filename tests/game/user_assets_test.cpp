// Tests of a user's asset folder, which overrides the shipped assets.
#include "brains/think.hpp"
#include "match/state_hash.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"
#include "support/test_match.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

namespace fs = std::filesystem;

struct UserAssetFolderFixture {
    test::TempFolder scratch;
    fs::path folder = scratch / "assets";
    fs::path shipped = test::source_dir() / "assets";

    void copy_release() const {
        fs::copy(fs::path(TOROIDS_TEST_DATA) / "assets/1", folder, fs::copy_options::recursive);
    }
    void write(const std::string& name, const std::string& text) const {
        fs::create_directories((folder / name).parent_path());
        test::write_file(folder / name, text);
    }
    Assets load() const { return load_assets(folder, shipped, vocabulary()); }

    static std::uint64_t hash_after_fight(const Assets& assets, const fs::path& level) {
        TestMatch game(std::make_shared<const GameContent>(read_level(read_toml(level), assets)),
                       {}, "fsm");
        game.run(5);
        return hash_of(game.match);
    }
};

}  // namespace

TEST_CASE_METHOD(UserAssetFolderFixture,
                 "the released assets load with no warnings, and play the released levels") {
    copy_release();
    const Assets assets = load();
    CHECK(assets.warnings.empty());
    CHECK(assets.ships.names().size() >= 19);
    for (const fs::path& level : toml_files(fs::path(TOROIDS_TEST_DATA) / "levels/1"))
        CHECK(hash_after_fight(assets, level) != 0);
}

TEST_CASE_METHOD(UserAssetFolderFixture,
                 "a key, an entry or a file that the folder lacks comes from the shipped assets") {
    write("rules.toml", "[rocks.size]\n1 = { score = 7 }");
    write("sounds.toml", "[sound.hoot]\nvoices = [{ wave = 'sine' }]");
    write("radio.toml", "concept.hoot = { priority = 7, patience = 5 }");
    write("brains/night/Idle.toml", "pilot = true\nsenses.sight = 12\n[[state]]\nname = 'Rest'");
    const Assets assets = load();
    const Assets& usual = test::shipped_assets();
    CHECK(assets.warnings.empty());
    CHECK(assets.rules.rocks.score[0] == 7);
    CHECK(assets.rules.rocks.radius == usual.rules.rocks.radius);
    CHECK(assets.rules.pacing.mark == usual.rules.pacing.mark);
    CHECK(assets.sounds.names().size() == usual.sounds.names().size() + 1);
    CHECK(assets.radio.concepts.names().size() == usual.radio.concepts.names().size() + 1);
    CHECK(assets.brains[*assets.brains.find("idle")].senses.sight.range == 12);
    CHECK(assets.brains.names().size() == usual.brains.names().size());
    // A replay stores only the source files, and they must load to the same assets.
    CHECK(load_assets(AssetSources{"assets", assets.sources->files}, vocabulary())
              .rules.rocks.score == assets.rules.rocks.score);
}

TEST_CASE_METHOD(UserAssetFolderFixture,
                 "a game is the same whichever folder each file came from") {
    for (const char* name : {"ships/raider.toml", "brains/raider.toml", "barks/raider.toml"})
        write(name, test::read_file(shipped / name));
    write("rules.toml", "");
    const fs::path level = test::source_dir() / "levels/trials/relay.toml";
    CHECK(hash_after_fight(load(), level) == hash_after_fight(test::shipped_assets(), level));
}

TEST_CASE_METHOD(UserAssetFolderFixture, "a misspelt key is still refused, in the user's file") {
    write("rules.toml", "[rocks]\nfragmnts = 3");
    CHECK_THROWS_WITH(load(),
                      has_text((folder / "rules.toml:2:1: unknown key 'fragmnts'").string()));
    fs::remove_all(folder);
    CHECK_THROWS_WITH(load(), has_text("no such folder"));
}

TEST_CASE_METHOD(UserAssetFolderFixture,
                 "a full copy that clashes with a shipped file loads without the shipped assets") {
    copy_release();
    fs::rename(folder / "barks/conversations.toml", folder / "barks/chat.toml");
    const Assets assets = load();
    REQUIRE(assets.warnings.size() == 1);
    CHECK_THAT(assets.warnings[0], has_text("are left out") && has_text("conversations.toml"));
}

TEST_CASE("a level's change to a brain reaches those that extend it, unless they set that key") {
    const auto level = test::level_from(
        "rules.senses.reflexes = { sight = 10, hearing = 20, memory = 30 }\n"
        "rules.senses.hunter.hearing = 40\nrules.senses.fsm.reaction = 2\nrules.senses.fsm.scent = "
        "5\n"
        "rules.flocking.reflexes.space = 77");
    const auto brain = [](const Assets& assets, const char* name) -> const BrainDef& {
        return assets.brains[*assets.brains.find(name)];
    };
    CHECK(brain(level->assets, "hunter").senses.hearing == 40);
    CHECK(brain(level->assets, "duellist").flocking.space == 77);
    CHECK(brain(level->assets, "hunter").senses.sight.range == 10);
    CHECK(brain(level->assets, "sapper").senses.memory == to_ticks(30));
    const SenseParams& novice = brain(level->assets, "novice").senses;
    CHECK(novice.scent == 5);
    CHECK(novice.reaction == brain(test::shipped_assets(), "novice").senses.reaction);
    CHECK(brain(level->assets, "raider").senses.sight.range == 540);
}

TEST_CASE_METHOD(UserAssetFolderFixture, "a user's facts may have names that the game took later") {
    std::string actions = test::read_file(fs::path(TOROIDS_TEST_DATA) / "assets/1/actions.toml");
    actions.insert(actions.find("\"enemy_hurt\""), "\"pounced\", ");
    actions.insert(actions.find("armed = "), "off_enemy_aim = \"health > 0.9\"\n");
    write("actions.toml", actions);
    const Assets assets = load();
    const PlanningFacts& facts = assets.actions->planning_facts;
    const ai::FactKey own = facts.schema.find("off_enemy_aim").value();
    CHECK(own == ai::FactKey(facts.derived.front().first));
}
