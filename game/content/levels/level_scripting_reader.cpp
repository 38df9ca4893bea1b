// Reads a level's triggers, scripts and goal from TOML.

#include "content/brains/state_machine_reader.hpp"
#include "content/control_names.hpp"
#include "content/levels/level_reader.hpp"

namespace toroids {
namespace {

constexpr std::size_t max_triggers = 200;  // Also the limit on scripts.

bool has_join(const TomlNode& node) {
    return node.peek("join") != nullptr || std::ranges::any_of(node.children, has_join);
}

// Reads in two passes, so that an action or a condition may name something later in the file.
class EncounterReader {
public:
    explicit EncounterReader(LevelDraft& draft)
        : draft_(draft), level_(draft.level), out_(draft.level.encounters) {}

    void read(TableReader& file) {
        declare_numbers(has_join(file.node()));
        declare_all(file.find("trigger"), "do", true);
        declare_all(file.find("script"), "steps", false);
        file.each("trigger", max_triggers, [&](TableReader& table) { read_trigger(table); });
        file.each("script", max_triggers, [&](TableReader& table) {
            ai::Script<ScriptAction> script = read_steps(table.get("steps"));
            table.read("loop", script.loops);
            out_.scripts.put(read_new_name(table, {}), std::move(script));
        });
        file.section("goal", [&](TableReader& table) { read_goal(table); });
    }

private:
    // The numbers must be declared in the order of LevelNumberFact.
    void declare_numbers(bool can_ships_join) {
        ai::Schema& facts = out_.facts;
        for (const char* name : {"time", "rocks", "enemies", "kills", "wave", "lives"})
            facts.add_number(name, ai::non_negative);
        facts.add_number("strength", can_ships_join ? strength_range(1) : ai::zero_to_one);
        facts.add_number("done", ai::non_negative);
        facts.add_number("target_health", ai::zero_to_one);
        for (const char* name : {"turned", "burned", "shots", "shielded", "jumps"})
            facts.add_number(name, ai::non_negative);
    }

    void declare_all(const TomlNode* list, std::string_view steps_key, bool are_triggers) {
        if (!list) return;
        for (const TomlNode& entry : list->list(max_triggers)) {
            if (const TomlNode* name = entry.peek("name")) {
                if (out_.scripts.find(name->text()))
                    name->fail("another trigger or script has this name; rename one");
                out_.scripts.put(name->text(), {});
                if (are_triggers) out_.triggers.put(name->text(), {});
            }
            const TomlNode* steps = entry.peek(steps_key);
            if (!steps) continue;
            for (const TomlNode& step : steps->list(max_steps)) {
                if (const TomlNode* fact = step.peek("set")) declare_fact(*fact);
            }
        }
    }

    void declare_fact(const TomlNode& name) {
        if (out_.facts.find(name.text())) return;
        try {
            out_.facts.add_flag(name.text());
            const ai::Condition usable(name.text(), out_.facts);
        } catch (const ai::ConditionError&) {
            name.fail("a condition could not test this fact; name it with letters, digits and '_'");
        } catch (const std::invalid_argument& error) {
            name.fail(error.what());
        }
    }

    std::optional<Vec2> optional_place(TableReader& table, std::string_view key,
                                       CheckedPlace::Kind kind = CheckedPlace::Kind::Other) {
        const TomlNode* node = table.find(key);
        return node ? std::optional(draft_.place(*node, kind)) : std::nullopt;
    }

    SquadDefId squad(const TomlNode& name) const { return level_.squads.resolve(name, "squad"); }

    ScriptAction read_spawn(TableReader& table, const SpawnDef& what) {
        script_action::SpawnThings spawn{.what = what,
                                         .at = optional_place(table, "at", draft_.kind_of(what))};
        table.read("count", spawn.count, {1, 200});
        if (auto* ship = std::get_if<ShipSpawn>(&spawn.what)) {
            if (const TomlNode* joins = table.find("join")) {
                spawn.joins = squad(*joins);
                require_squad_ship(table.get("ship"), draft_.assets, ship->brain);
                ship->team = level_.squads[*spawn.joins].team;
            }
        }
        return spawn;
    }

    // Resolves a squad's name, and rejects it if its doctrine has no transition for the order.
    SquadDefId squad_for(const TomlNode& name, SquadOrder order) const {
        const DoctrineId doctrine = level_.squads[squad(name)].doctrine;
        if (!draft_.assets.doctrines[doctrine].takes(order)) {
            name.fail("this squad's doctrine, '" + draft_.assets.doctrines.name(doctrine) +
                      "', ignores the order '" + order_names.at(index_of(order)) +
                      "'; give the squad another doctrine");
        }
        return squad(name);
    }

    ScriptAction read_tell(TableReader& table, const TomlNode& who, SquadOrder order) {
        script_action::OrderSquad tell{squad_for(who, order), order};
        if (order == SquadOrder::Move) table.get("to");
        if (order != SquadOrder::Regroup && order != SquadOrder::Resume)
            tell.to = optional_place(table, "to");
        table.read("delay", tell.delay, {0, 600});
        return tell;
    }

    ScriptAction read_flank(TableReader& table, const TomlNode& names) const {
        const auto squads = names.list(2);
        if (squads.size() != 2 || squad(squads[0]) == squad(squads[1]))
            names.fail("'flank' takes two squads: one to go ahead of the player, and one behind");
        script_action::SpawnFlankingSquads flank{squad_for(squads[0], SquadOrder::Move),
                                                 squad_for(squads[1], SquadOrder::Move)};
        table.read("distance", flank.distance, {100, 5000});
        return flank;
    }

    ScriptAction read_set(const TomlNode& name, bool value) const {
        const auto key = out_.facts.find(name.text());
        if (!key) name.fail("nothing sets '" + name.text() + "'; check its spelling");
        if (!std::holds_alternative<ai::FlagKey>(*key))
            name.fail("the game keeps '" + name.text() + "' itself; choose another name");
        return script_action::SetFact{std::get<ai::FlagKey>(*key), value};
    }

    std::optional<ScriptAction> read_deed(TableReader& t) {
        using Reader = std::function<ScriptAction(const TomlNode&)>;
        const std::initializer_list<std::pair<const char*, Reader>> verbs{
            {"spawn", [&](const TomlNode& n) { return read_spawn(t, squad(n)); }},
            {"ship", [&](const TomlNode& n) { return read_spawn(t, draft_.ship(t, n)); }},
            {"rock",
             [&](const TomlNode& n) {
                 return read_spawn(t, RockSpawn{n.whole({1, largest_rock})});
             }},
            {"pickup",
             [&](const TomlNode& n) {
                 return read_spawn(t,
                                   static_cast<PickupKind>(n.choice("pickup", power_up_names())));
             }},
            {"order",
             [&](const TomlNode& n) {
                 return read_tell(t, t.get("squad"),
                                  static_cast<SquadOrder>(n.choice("order", order_names)));
             }},
            {"retreat", [&](const TomlNode& n) { return read_tell(t, n, SquadOrder::Retreat); }},
            {"flank", [&](const TomlNode& n) { return read_flank(t, n); }},
            {"set", [&](const TomlNode& n) { return read_set(n, true); }},
            {"unset", [&](const TomlNode& n) { return read_set(n, false); }},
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
             [&](const TomlNode& n) { return script_action::GrantUpgrades{n.whole({1, 9})}; }},
            {"run",
             [&](const TomlNode& n) {
                 return script_action::RunScript{out_.scripts.resolve(n, "script")};
             }},
            {"arm",
             [&](const TomlNode& n) {
                 return script_action::ArmTrigger{out_.triggers.resolve(n, "trigger")};
             }},
        };
        std::optional<ScriptAction> found;
        for (const auto& [verb, reader] : verbs) {
            const TomlNode* node = t.find(verb);
            if (!node) continue;
            if (found) node->key_place.fail("a step does one thing; put this in a step of its own");
            found = reader(*node);
        }
        return found;
    }

    ai::Script<ScriptAction> read_steps(const TomlNode& list) {
        for (const TomlNode& step : list.list(max_steps)) refuse_strength(step.peek("until"));
        return read_script<ScriptAction>(list, out_.facts,
                                         [&](TableReader& step) { return read_deed(step); });
    }

    // Rejects a condition that tests `strength`, which would never change with no squad to measure.
    void refuse_strength(const TomlNode* condition) const {
        const auto strength = static_cast<ai::NumberKey>(LevelNumberFact::Strength);
        if (condition != nullptr && read_condition(*condition, out_.facts).tests(strength))
            condition->fail(
                "'strength' needs a squad; test it in a [[trigger]] that has a 'squad'");
    }

    ai::TriggerPlace read_trigger_place(TableReader& table) const {
        const Torus& torus = level_.chart.torus();
        const TomlNode* line = table.find("line");
        const TomlNode* zone = table.find("zone");
        if (line && zone) zone->key_place.fail("a trigger has a 'line' or a 'zone'; keep one");
        if (zone) {
            ai::Zone ground{torus.point(read_place(*zone, level_.chart)), 150};
            table.read("radius", ground.radius, {1, 5000});
            return ground;
        }
        if (!line) return ai::Anywhere{};
        const auto ends = line->list(2);
        if (ends.size() != 2) line->fail("a 'line' has two ends, as in [[0, 0], [0, 500]]");
        const Vec2 from = read_place(ends[0], level_.chart);
        const Vec2 span = read_place(ends[1], level_.chart) - from;
        if (length(span) < 1) line->fail("this line has no length; move one end");
        return ai::Tripwire{{torus.point(from), span}};
    }

    void read_trigger(TableReader& table) {
        const std::string name = read_new_name(table, {});
        LevelTrigger entry{.trigger = {read_trigger_place(table)}};
        table.read("after", entry.trigger.after, {0, 86400});
        if (const TomlNode* every = table.find("every"))
            entry.trigger.every = to_ticks(every->number({0, 86400}));
        table.read("armed", entry.armed);
        if (const TomlNode* who = table.find("squad")) entry.squad = squad(*who);
        const TomlNode* when = table.find("when");
        if (!entry.squad) refuse_strength(when);
        if (when) entry.trigger.when = read_condition(*when, out_.facts);
        entry.script = out_.scripts.put(name, read_steps(table.get("do")));
        out_.triggers.put(name, entry);
    }

    void read_goal(TableReader& table) {
        if (!level_.objective.has_goal)
            table.node().fail(
                "only a level that is won there has a goal; set objective = \"reach\" or "
                "\"escort\"");
        ai::Zone goal{
            level_.chart.torus().point(draft_.place(table.get("at"), CheckedPlace::Kind::Goal)),
            90};
        table.read("radius", goal.radius, {30, 2000});
        level_.chart.goal = goal;
        table.read("locked", out_.goal_locked, 40);
        const TomlNode* when = table.find("when");
        refuse_strength(when);
        if (when) out_.goal_opens = read_condition(*when, out_.facts);
    }

    LevelDraft& draft_;
    LevelDef& level_;
    LevelScripting& out_;
};

}  // namespace

void read_encounters(TableReader& file, LevelDraft& draft) { EncounterReader(draft).read(file); }

}  // namespace toroids
