// Reads a level's triggers, scripts and goal from TOML.

#include "content/brains/logic_readers.hpp"
#include "content/control_names.hpp"
#include "content/levels/level_reader.hpp"

namespace toroids {
namespace {

constexpr std::size_t max_triggers = 200;  // Also the limit on scripts.

bool has_join(const TomlNode& node) {
    return node.peek("join") != nullptr || std::ranges::any_of(node.children, has_join);
}

// Reads in two passes, so that an action or a condition may name something later in the file.
class LevelScriptingReader {
public:
    explicit LevelScriptingReader(LevelBeingRead& draft)
        : draft_(draft), level_(draft.level), scripting_(draft.level.scripting) {}

    void read(TableReader& file) {
        declare_numbers(has_join(file.node()));
        declare_all(file.find("trigger"), "do", true);
        declare_all(file.find("script"), "steps", false);
        file.for_each_table("trigger", max_triggers,
                            [&](TableReader& table) { read_trigger(table); });
        file.for_each_table("script", max_triggers, [&](TableReader& table) {
            ai::Script<ScriptAction> script = read_steps(table.get("steps"));
            table.read("loop", script.loops);
            scripting_.scripts.put(read_unique_name(table, {}), std::move(script));
        });
        file.section("goal", [&](TableReader& table) { read_goal(table); });
    }

private:
    void declare_numbers(bool can_ships_join) {
        for (std::size_t i = 0; i < level_number_fact_names.size(); ++i) {
            const auto fact = static_cast<LevelNumberFact>(i);
            const bool is_strength = fact == LevelNumberFact::Strength;
            const auto range = is_strength || fact == LevelNumberFact::TargetHealth
                                   ? ai::zero_to_one
                                   : ai::non_negative;
            scripting_.facts.add_number(level_number_fact_names.at(i),
                                        is_strength && can_ships_join ? strength_range(1) : range);
        }
    }

    void declare_all(const TomlNode* list, std::string_view steps_key, bool are_triggers) {
        if (!list) return;
        for (const TomlNode& entry : list->list(max_triggers)) {
            if (const TomlNode* name = entry.peek("name")) {
                if (scripting_.scripts.find(name->text()))
                    name->fail("another trigger or script has this name; rename one");
                scripting_.scripts.put(name->text(), {});
                if (are_triggers) scripting_.triggers.put(name->text(), {});
            }
            const TomlNode* steps = entry.peek(steps_key);
            if (!steps) continue;
            for (const TomlNode& step : steps->list(max_script_steps)) {
                if (const TomlNode* fact = step.peek("set")) declare_fact(*fact);
            }
        }
    }

    void declare_fact(const TomlNode& name) {
        if (scripting_.facts.find(name.text())) return;
        try {
            scripting_.facts.add_flag(name.text());
            const ai::Condition usable(name.text(), scripting_.facts);
        } catch (const ai::ConditionError&) {
            name.fail("a condition could not test this fact; name it with letters, digits and '_'");
        } catch (const std::invalid_argument& error) {
            name.fail(error.what());
        }
    }

    std::optional<Vec2> read_optional_position(
        TableReader& table, std::string_view key,
        PlaceToValidate::Kind kind = PlaceToValidate::Kind::Other) {
        const TomlNode* node = table.find(key);
        return node ? std::optional(draft_.read_checked_position(*node, kind)) : std::nullopt;
    }

    SquadDefId resolve_squad(const TomlNode& name) const {
        return level_.squads.resolve(name, "squad");
    }

    ScriptAction read_spawn(TableReader& table, const SpawnDef& def) {
        script_action::SpawnThings spawn{
            .def = def, .at = read_optional_position(table, "at", draft_.place_kind_of(def))};
        table.read("count", spawn.count, {1, 200});
        if (auto* ship = std::get_if<ShipSpawn>(&spawn.def)) {
            if (const TomlNode* joins = table.find("join")) {
                spawn.joins = resolve_squad(*joins);
                require_squad_ship(table.get("ship"), draft_.assets, ship->brain);
                ship->team = level_.squads[*spawn.joins].team;
            }
        }
        return spawn;
    }

    // Resolves a squad's name, and rejects it if its doctrine has no transition for the order.
    SquadDefId resolve_squad_for_order(const TomlNode& name, SquadOrder order) const {
        const DoctrineId doctrine = level_.squads[resolve_squad(name)].doctrine;
        if (!draft_.assets.doctrines[doctrine].handles_order(order)) {
            name.fail("this squad's doctrine, '" + draft_.assets.doctrines.name(doctrine) +
                      "', ignores the order '" + order_names.at(index_of(order)) +
                      "'; give the squad another doctrine");
        }
        return resolve_squad(name);
    }

    ScriptAction read_squad_order(TableReader& table, const TomlNode& squad_name,
                                  SquadOrder order) {
        script_action::OrderSquad squad_order{resolve_squad_for_order(squad_name, order), order};
        if (order == SquadOrder::Move) table.get("to");
        if (order != SquadOrder::Regroup && order != SquadOrder::Resume)
            squad_order.to = read_optional_position(table, "to");
        table.read("delay", squad_order.delay, {0, 600});
        return squad_order;
    }

    ScriptAction read_flank(TableReader& table, const TomlNode& names) const {
        const auto squads = names.list(2);
        if (squads.size() != 2 || resolve_squad(squads[0]) == resolve_squad(squads[1]))
            names.fail("'flank' takes two squads: one to go ahead of the player, and one behind");
        script_action::SpawnFlankingSquads flank{
            resolve_squad_for_order(squads[0], SquadOrder::Move),
            resolve_squad_for_order(squads[1], SquadOrder::Move)};
        table.read("distance", flank.distance, {100, 5000});
        return flank;
    }

    ScriptAction read_set(const TomlNode& name, bool value) const {
        const auto key = scripting_.facts.find(name.text());
        if (!key) name.fail("nothing sets '" + name.text() + "'; check its spelling");
        if (!std::holds_alternative<ai::FlagKey>(*key))
            name.fail("the game keeps '" + name.text() + "' itself; choose another name");
        return script_action::SetFact{std::get<ai::FlagKey>(*key), value};
    }

    ScriptAction read_door_move(const TomlNode& name, bool closes) const {
        return script_action::MoveDoor{level_.map.doors.resolve(name, "door"), closes};
    }

    std::optional<ScriptAction> read_script_action(TableReader& t) {
        using ScriptActionParser = std::function<ScriptAction(const TomlNode&)>;
        const std::initializer_list<std::pair<const char*, ScriptActionParser>> parsers{
            {"spawn", [&](const TomlNode& n) { return read_spawn(t, resolve_squad(n)); }},
            {"ship",
             [&](const TomlNode& n) { return read_spawn(t, draft_.read_ship_spawn(t, n)); }},
            {"rock",
             [&](const TomlNode& n) {
                 return read_spawn(t, RockSpawn{n.integer({1, max_rock_size})});
             }},
            {"pickup",
             [&](const TomlNode& n) {
                 return read_spawn(t,
                                   static_cast<PickupKind>(n.choice("pickup", power_up_names())));
             }},
            {"order",
             [&](const TomlNode& n) {
                 return read_squad_order(t, t.get("squad"),
                                         static_cast<SquadOrder>(n.choice("order", order_names)));
             }},
            {"retreat",
             [&](const TomlNode& n) { return read_squad_order(t, n, SquadOrder::Retreat); }},
            {"flank", [&](const TomlNode& n) { return read_flank(t, n); }},
            {"set", [&](const TomlNode& n) { return read_set(n, true); }},
            {"unset", [&](const TomlNode& n) { return read_set(n, false); }},
            {"open", [&](const TomlNode& n) { return read_door_move(n, false); }},
            {"close", [&](const TomlNode& n) { return read_door_move(n, true); }},
            {"bark",
             [&](const TomlNode& /*n*/) {
                 script_action::SayLine bark;
                 t.read("bark", bark.text, 100);
                 if (bark.text.empty())
                     t.get("bark").fail("this bark is empty; give it something to say");
                 return bark;
             }},
            {"prompt",
             [&](const TomlNode& n) {
                 script_action::ShowPrompt prompt;
                 t.read("prompt", prompt.text, 100);
                 check_prompt(n);
                 return prompt;
             }},
            {"upgrade",
             [&](const TomlNode& n) { return script_action::GrantUpgrades{n.integer({1, 9})}; }},
            {"run",
             [&](const TomlNode& n) {
                 return script_action::RunScript{scripting_.scripts.resolve(n, "script")};
             }},
            {"arm",
             [&](const TomlNode& n) {
                 return script_action::ArmTrigger{scripting_.triggers.resolve(n, "trigger")};
             }},
        };
        std::optional<ScriptAction> found;
        for (const auto& [key, reader] : parsers) {
            const TomlNode* node = t.find(key);
            if (!node) continue;
            if (found)
                node->key_location.fail("a step does one thing; put this in a step of its own");
            found = reader(*node);
        }
        return found;
    }

    ai::Script<ScriptAction> read_steps(const TomlNode& list) {
        for (const TomlNode& step : list.list(max_script_steps))
            reject_strength_test(step.peek("until"));
        return read_script<ScriptAction>(
            list, scripting_.facts, [&](TableReader& step) { return read_script_action(step); });
    }

    // Rejects a condition that tests `strength`, which would never change with no squad to measure.
    void reject_strength_test(const TomlNode* condition) const {
        const auto strength = static_cast<ai::NumberKey>(LevelNumberFact::Strength);
        if (condition != nullptr && read_condition(*condition, scripting_.facts).tests(strength))
            condition->fail(
                "'strength' needs a squad; test it in a [[trigger]] that has a 'squad'");
    }

    ai::TriggerPlace read_trigger_place(TableReader& table) const {
        const Space& space = level_.map.space();
        const TomlNode* line = table.find("line");
        const TomlNode* zone = table.find("zone");
        if (line && zone) zone->key_location.fail("a trigger has a 'line' or a 'zone'; keep one");
        if (zone) {
            ai::Zone area{space.point(read_position(*zone, level_.map)), 150};
            table.read("radius", area.radius, {1, 5000});
            return area;
        }
        if (!line) return ai::Anywhere{};
        const auto ends = line->list(2);
        if (ends.size() != 2) line->fail("a 'line' has two ends, as in [[0, 0], [0, 500]]");
        const Vec2 from = read_position(ends[0], level_.map);
        const Vec2 span = read_position(ends[1], level_.map) - from;
        if (length(span) < 1) line->fail("this line has no length; move one end");
        return ai::Tripwire{{space.point(from), span}};
    }

    void read_trigger(TableReader& table) {
        const std::string name = read_unique_name(table, {});
        LevelTrigger entry{.trigger = {read_trigger_place(table)}};
        table.read("after", entry.trigger.after, {0, 86400});
        if (const TomlNode* every = table.find("every"))
            entry.trigger.every = to_ticks(every->number({0, 86400}));
        table.read("armed", entry.armed);
        if (const TomlNode* squad_name = table.find("squad"))
            entry.squad = resolve_squad(*squad_name);
        const TomlNode* when = table.find("when");
        if (!entry.squad) reject_strength_test(when);
        if (when) entry.trigger.when = read_condition(*when, scripting_.facts);
        entry.script = scripting_.scripts.put(name, read_steps(table.get("do")));
        scripting_.triggers.put(name, entry);
    }

    void read_goal(TableReader& table) {
        if (!level_.objective.has_goal)
            table.node().fail(
                "only a level that is won there has a goal; set objective = \"reach\" or "
                "\"escort\"");
        ai::Zone goal{level_.map.space().point(draft_.read_checked_position(
                          table.get("at"), PlaceToValidate::Kind::Goal)),
                      90};
        table.read("radius", goal.radius, {30, 2000});
        level_.map.goal = goal;
        table.read("locked", scripting_.goal_locked_text, 40);
        const TomlNode* when = table.find("when");
        reject_strength_test(when);
        if (when) scripting_.goal_condition = read_condition(*when, scripting_.facts);
    }

    LevelBeingRead& draft_;
    LevelDef& level_;
    LevelTriggersAndScripts& scripting_;
};

}  // namespace

void read_level_scripting(TableReader& file, LevelBeingRead& draft) {
    LevelScriptingReader(draft).read(file);
}

}  // namespace toroids
