// The editor's schema of a level, against the code that reads levels.
#include "editor/level_schema.hpp"

#include <fmt/format.h>

#include "editor/level_edits.hpp"
#include "editor/valid_names.hpp"
#include "match/state_hash.hpp"
#include "support/catch.hpp"
#include "support/editor_helpers.hpp"

using namespace toroids;
using namespace toroids::editor;
using namespace toroids::test;

namespace {

// It has one of each table. It is small, because each key has it read several times.
const std::string level_of_every_table = R"(
size = [900, 600]
objective = "reach"
player = { at = [100, 100] }
goal = { at = [200, 300] }
wall = [{ points = [[600, 0], [600, 600]] }]
hulk = [{ at = [750, 100], size = [100, 100] }]
gate = [{ at = [600, 450] }]
door = [{ name = "hatch", at = [600, 250] }]
current = [{ from = [300, 550], to = [450, 550] }]
nebula = [{ at = [400, 200] }]
beacon = [{ name = "Dock", at = [300, 100] }]
rock = [{ at = [400, 400] }]
pickup = [{ type = "repair", at = [100, 400] }]
ship = [{ type = "raider", at = [450, 100], route = ["Dock"] }]
squad = [{ name = "a", ships = { raider = 1 }, at = [300, 300] }, { name = "b", ships = { raider = 1 } }]
loadout = [{}]
wave = [{ rock = [{}], ship = [{ type = "raider" }], squad = [{ name = "a" }, { name = "b" }], pickup = [{ type = "repair" }] }]
tactic = [{ name = "t", rock = [{}] }]
repeat = {}
script = [{ name = "s", steps = [{ set = "flag" }] }]
trigger = [{ name = "z", zone = [100, 100], do = [{ run = "s" }] }]
)";

// Calls `visit` with each key that a table of the level may have. Of a list, only the first table
// counts.
void for_each_possible_key(const TomlDocument& toml,
                           const std::function<void(const FieldDef&, const TomlPath&)>& visit) {
    std::vector<TomlPath> tables{{}};
    for_each_field(level_table(), toml.root(), {},
                   [&](const FieldDef& field, const TomlPath& path, const TomlNode&) {
                       if (field.holds_tables())
                           tables.push_back(field.kind == FieldKind::Table ? path : path / 0U);
                   });
    for (const TomlPath& table : tables) {
        for (const FieldDef& field : table_at(toml.root(), table).fields) {
            if (field.applies_to(*toml.find(table))) visit(field, table / field.key);
        }
    }
}

std::string with_value(TomlDocument toml, const TomlPath& path, const TomlNode& value) {
    toml.set(path, value);
    return toml.text();
}

}  // namespace

TEST_CASE("the editor has a form for every key of every shipped level, but for its rules") {
    for (const auto& file : shipped_levels()) {
        const TomlNode root = read_toml(file);
        const auto check_keys = [&](const TomlNode& table, const TableDef& def) {
            for (const TomlNode& entry : table.children) {
                CAPTURE(file, entry.key);
                CHECK((def.find(entry.key) != nullptr || entry.key == "format" ||
                       entry.key == "rules"));
            }
        };
        check_keys(root, level_table());
        for_each_field(
            level_table(), root, {},
            [&](const FieldDef& field, const TomlPath&, const TomlNode& value) {
                if (field.kind == FieldKind::Table) check_keys(value, *field.table);
                for (const TomlNode& table : elements_of(field.holds_tables() ? &value : nullptr))
                    check_keys(table, table_of(field, table));
            });
    }
}

TEST_CASE("the editor's ranges and defaults are those of the level reader") {
    const TomlDocument toml(level_of_every_table);
    const auto hash_after_start = [](const std::string& text) {
        TestMatch game(text);
        game.run(0.1f);
        return hash_of(game.match);
    };
    const auto usual_hash = hash_after_start(toml.text());
    for_each_possible_key(toml, [&](const FieldDef& field, const TomlPath& path) {
        CAPTURE(field.key, std::get<std::string>(path.steps.front()));
        if (field.presence == Presence::Defaulted && toml.find(path) == nullptr)
            CHECK(hash_after_start(with_value(toml, path, parse_value(field.initial))) ==
                  usual_hash);
        if (field.kind == FieldKind::Tables || field.kind == FieldKind::Steps ||
            field.kind == FieldKind::Names || field.kind == FieldKind::Places) {
            const std::vector too_many(static_cast<std::size_t>(field.range.high) + 1,
                                       number_value(0));
            CHECK_THAT(level_error(with_value(toml, path, list_value(too_many))),
                       has_text(fmt::format("limit is {}", field.range.high)));
        }
        // The most waves that can repeat is the number that the level has.
        if ((field.kind == FieldKind::Number || field.kind == FieldKind::Integer) &&
            field.key != "waves")
            CHECK_THAT(level_error(with_value(toml, path, number_value(1e6))),
                       has_text(fmt::format("from {} to {}", field.range.low, field.range.high)));
    });
}

TEST_CASE(
    "each kind of step that the editor adds is valid, and none is offered with nothing to name") {
    TomlDocument toml(level_of_every_table);
    const TomlDocument bare("player.at = [1, 1]");
    std::string unavailable;
    for (const TableDef& kind : step_tables()) {
        const TomlNode step = ValueMaker{toml.root(), shipped_assets()}.table_for(kind).value();
        toml.append(toml_path("trigger") / 0U / "do", {step});
        if (!ValueMaker{bare.root(), shipped_assets()}.table_for(kind))
            unavailable += std::string(kind.fields.front().key) + ' ';
    }
    CHECK(level_error(toml.text()) == "no fault");
    CHECK(unavailable == "spawn order retreat flank unset open close run arm ");
}

TEST_CASE(
    "the ship types that the editor offers for a squad are exactly those that can fly in one") {
    const std::vector<std::string> offered =
        valid_names(NameSet::SquadShipTypes, {}, shipped_assets());
    for (const std::string& type : shipped_assets().ships.names()) {
        CAPTURE(type);
        const std::string error =
            level_error("squad = [{ name = 'a', at = [1, 1], ships = { " + type + " = 1 } }]");
        CHECK((error == "no fault") == ai::find_name(offered, type).has_value());
    }
}

TEST_CASE("a rename reaches every reference, and refuses a name that is taken") {
    TomlDocument toml(level_of_every_table);
    rename(toml, toml_path("squad") / 1U, "guards");
    rename(toml, toml_path("beacon") / 0U, "Quay");
    rename(toml, toml_path("script") / 0U, "trap");
    CHECK_THAT(toml.text(), has_text("{ name = \"guards\" }]") && has_text("route = [\"Quay\"]") &&
                                has_text("run = \"trap\""));
    CHECK_THROWS_AS(rename(toml, toml_path("trigger") / 0U, "TRAP"), ContentError);

    remove_values(toml, {toml_path("beacon") / 0U});
    CHECK_THAT(toml.text(), has_text("route = [[300, 100]]") && !has_text("beacon"));
    CHECK(level_error(toml.text()) == "no fault");
}

TEST_CASE("a change of objective adds the keys that it needs, and removes those that it forbids") {
    TomlDocument toml(
        "objective = 'reach'\nplayer.at = [1, 1]\ngoal.at = [500, 500]\nship = [{ type = 'depot', "
        "at = [900, 900] }]\n");
    change_key(toml, shipped_assets(), toml_path("objective"), text_value("raid"));
    CHECK(level_from(toml.text())->level.target == shipped_assets().ships.find("depot"));
    CHECK(toml.find(toml_path("goal")) == nullptr);
}
