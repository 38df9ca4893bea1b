// Tests of brains and doctrines that extend others: merging states, replacing them, and errors.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "brains/think.hpp"
#include "support/catch.hpp"
#include "support/test_match.hpp"

using namespace toroids;

namespace {

constexpr const char* base_brain = R"(pilot = true
global = { action = 'keep_safe', transitions = [{ push = 'Duck', when = 'crash_in < 1' }] }
state = [
  { name = 'Rest', action = 'stop', transitions = [{ to = 'Duck', on = 'hit' }, { to = 'Chase', after = 1 }] },
  { name = 'Chase', action = 'approach', range = 200, speed = 0.5, pose = 'gather' },
  { name = 'Duck', script = [{ action = 'dodge' }], loop = true, transitions = [{ pop = true }] },
])";

Assets assets_with_files(const std::vector<ContentSourceFile>& files) {
    AssetSources sources = *test::shipped_assets().sources;
    sources.files.insert(sources.files.end(), files.begin(), files.end());
    return load_assets(sources, vocabulary());
}

// Lists each state with the targets of its own transitions: "Global>Duck Rest>Duck>Chase ...".
std::string machine_outline(const ai::Machine& machine) {
    std::string text = "Global";
    for (std::size_t i = 0; i <= machine.state_count(); ++i) {
        const auto state = static_cast<ai::StateId>(i);
        if (i > 0) text += " " + machine.path_name(state);
        for (const ai::TransitionId id : machine.table(state)) {
            const ai::Transition& transition = machine.transition(id);
            if (transition.from != state) continue;
            text += ">" + (transition.to.empty() ? "" : machine.name(transition.to[0].state));
        }
    }
    return text;
}

struct ExtendingBrain {
    TomlNode root;
    BrainDef brain;

    static const Assets& assets() {
        static const Assets with_base = assets_with_files({{"brains/base.toml", base_brain}});
        return with_base;
    }

    explicit ExtendingBrain(const std::string& text, const std::string& parent = "base")
        : root(parse_toml("extends = '" + parent + "'\n" + text, "me.toml")),
          brain(read_brain(root, assets(), vocabulary().ships)) {}

    std::string outline() const { return machine_outline(*brain.machine); }
    std::string warnings() const {
        return fmt::format("{}", fmt::join(root.location.file->warnings, "\n"));
    }
    const BehaviourDef& state(std::string_view name) const {
        return brain.behaviour(brain.machine->find(name).value());
    }
};

}  // namespace

TEST_CASE("a brain's states and transitions are merged into those that it inherits") {
    const auto [text, outline] = GENERATE(table<std::string, std::string>(
        {{"global.transitions = [{ to = 'Shop', when = 'lull' }]\n"
          "state = [{ name = 'Shop', action = 'collect', transitions = [{ to = 'rest' }] }]",
          "Global>Shop>Duck Rest>Duck>Chase Chase Duck> Shop>Rest"},
         {"global.transitions = [{ to = 'Rest', last = true }]",
          "Global>Duck>Rest Rest>Duck>Chase Chase Duck>"},
         {"state = [{ name = 'A' }, { name = 'B' }, { name = 'Rest', transitions = [{ back = true, "
          "last = true },"
          "{ to = 'A', ahead_of = 'chase' }, { to = 'B', ahead_of = 'Chase' }, { to = 'Rest' }] }]",
          "Global>Duck Rest>Rest>Duck>A>B>Chase> Chase Duck> A B"},
         {"state = [{ name = 'Rest', merge_transitions = false, transitions = [{ to = 'Duck' }] }]",
          "Global>Duck Rest>Duck Chase Duck>"},
         {"state = [{ name = 'Near', parent = 'Chase' }]",
          "Global>Duck Rest>Duck>Chase Chase Duck> Chase/Near"},
         {"state = [{ name = 'Calm', transitions = [{ to = 'Duck' }] }, { name = 'Rest', parent = "
          "'Calm' }]",
          "Global>Duck Calm>Duck Calm/Rest>Duck>Chase Chase Duck>"}}));
    CAPTURE(text);
    const ExtendingBrain me(text);
    CHECK(me.outline() == outline);
    CHECK(me.warnings().empty());
    CHECK(me.brain.behaviour(ai::StateId::Global).action_call.has_value());
    CHECK(ExtendingBrain("").outline() == "Global>Duck Rest>Duck>Chase Chase Duck>");
}

TEST_CASE("an inherited state keeps the keys that are not changed, except a replaced action's") {
    const ExtendingBrain nearer("state = [{ name = 'Chase', range = 90 }]");
    CHECK(nearer.state("Chase").action_call.value().settings.range == 90);
    CHECK(nearer.state("Chase").action_call.value().settings.speed == 0.5f);

    const ExtendingBrain changed(
        "merge_states = true\nstate = [{ name = 'Chase', action = 'flee' },"
        "{ name = 'Duck', action = 'stop' }, { name = 'Rest', script = [{ wait = 1 }] }]");
    CHECK(changed.state("Chase").action_call.value().settings.speed == 1);
    CHECK(changed.state("Chase").pose.has_value());
    CHECK_FALSE(changed.state("Duck").script.has_value());
    CHECK_FALSE(changed.state("Rest").action_call.has_value());
}

TEST_CASE("states that make a whole machine replace the inherited ones, even with their names") {
    const std::string states =
        "state = [{ name = 'Chase', transitions = [{ to = 'Rest' }] }, { name = 'Rest' }]";
    const ExtendingBrain whole(states);
    CHECK(whole.outline() == "Global Chase>Rest Rest");
    CHECK_FALSE(whole.state("Chase").action_call.has_value());
    CHECK_FALSE(whole.brain.behaviour(ai::StateId::Global).action_call.has_value());
    CHECK_THAT(whole.warnings(), has_text("me.toml:1:") && has_text("'merge_states = true'"));

    const std::string shop = "state = [{ name = 'Shop', action = 'collect'";
    CHECK(ExtendingBrain(shop + "}]").warnings().empty());
    CHECK_FALSE(ExtendingBrain(shop + ", transitions = [{ pop = true }] }]").warnings().empty());
    CHECK_FALSE(
        ExtendingBrain(shop + "}]\nglobal.transitions = [{ to = 'Shop' }]").warnings().empty());

    const ExtendingBrain replaced("merge_states = false\n" + states);
    CHECK(replaced.outline() == whole.outline());
    CHECK(replaced.warnings().empty());
    CHECK(ExtendingBrain("merge_states = true\n" + states).outline() ==
          "Global>Duck Rest>Duck>Chase Chase>Rest Duck>");
    CHECK_THROWS_WITH(ExtendingBrain(states, "hunter"), has_text("'merge_states = true'"));
}

TEST_CASE("a fault in merged states is reported in the file and the line that hold it") {
    const auto [text, error] = GENERATE(table<std::string, std::string>(
        {{"[global]\ntransitions = [{ to = 'Chas' }]",
          "me.toml:3:23: unknown state 'Chas'; did you mean 'Chase'?"},
         {"[[state]]\nname = 'Rest'\nrange = 5", "me.toml:4:1: unknown key 'range'"},
         {"[[state]]\nname = 'Rest'\n[[state]]\nname = 'rest'",
          "me.toml:5:8: there is already a state"},
         {"[global]\ntransitions = [{ to = 'Rest', ahead_of = 'Chase' }]",
          "me.toml:3:42: this state inherits no transition to 'Chase'"},
         {"global.transitions = [{ to = 'Rest', ahead_of = 'Duck', last = true }]", "keep one"},
         {"state = [{ name = 'Rest', parent = 'Chase' }, { name = 'Chase', parent = 'Rest' }]",
          "me.toml:2:74: unknown earlier state"},
         {"state = [{ name = 'In', parent = 'Duck', script = [{ wait = 1 }] }]",
          "me.toml:2:10: this state's script is inside another"},
         {"merge_states = false\nglobal.action = 'stop'", "has no 'state'"},
         {"state = [1]", "me.toml:2:10: 'state' is a number here"}}));
    CHECK_THROWS_WITH(ExtendingBrain(text), has_text(error));
    CHECK_THAT(ExtendingBrain("merge_states = true\n[[state]]\nname = 'Lost'").warnings(),
               has_text("me.toml:4:8: warning: nothing leads to the state 'Lost'"));
}

TEST_CASE("brains and doctrines extend in chains, in any order of files, but not in a circle") {
    const std::string adds =
        "global.transitions = [{ to = 'Mine', last = true }]\n"
        "state = [{ name = 'Mine', transitions = [{ to = 'PowerUp' }] }]";
    const std::string changes =
        "state = [{ name = 'Mine', transitions = [{ to = 'Mine' }, { to = 'PowerUp' }] }]";
    const Assets assets =
        assets_with_files({{"brains/a.toml", "extends = 'b'\n" + changes},
                           {"brains/b.toml", "extends = 'novice'\n" + adds},
                           {"squads/c.toml", "extends = 'd'\n" + changes},
                           {"squads/d.toml", "extends = 'guard'\ndrill.escorts = true\n" + adds}});
    CHECK(assets.warnings.empty());
    const auto brain = [&](const char* name) {
        return assets.brains[assets.brains.find(name).value()];
    };
    const auto doctrine = [&](const char* name) {
        return assets.doctrines[assets.doctrines.find(name).value()];
    };
    const auto extended = [](const ai::Machine& parent) {
        std::string outline = machine_outline(parent);
        return outline.insert(outline.find(' '), ">Mine") + " Mine>Mine>PowerUp>PowerUp";
    };
    CHECK(machine_outline(*brain("a").machine) == extended(*brain("fsm").machine));
    CHECK(machine_outline(*doctrine("c").machine) == extended(*doctrine("guard").machine));
    CHECK(doctrine("c").drill.escorts);
    CHECK(doctrine("c").drill.memory == doctrine("guard").drill.memory);
    CHECK(check_file(parse_toml("extends = 'guard'\nglobal.stance = 'fire'", "mine.toml"), assets,
                     vocabulary())
              .empty());

    CHECK_THROWS_WITH(
        assets_with_files({{"squads/a.toml", "extends = 'b'"}, {"squads/b.toml", "extends = 'b'"}}),
        has_text("b.toml:1:11: doctrines extend each other in a circle"));
}
