#include "content/controls.hpp"
#include "content/level_reader.hpp"
#include "content/machine_reader.hpp"

namespace toroids {
namespace {

constexpr std::size_t max_triggers = 200;  // and as many scripts

bool has_join(const Node& node) {
    return node.peek("join") != nullptr || std::ranges::any_of(node.children, has_join);
}

// Reads in two passes, so that a deed or a condition may name what comes later in the file.
class EncounterReader {
public:
    explicit EncounterReader(LevelDraft& draft)
        : draft_(draft), level_(draft.level), out_(draft.level.encounters) {}

    void read(Table& file) {
        declare_numbers(has_join(file.node()));
        declare_all(file.find("trigger"), "do", true);
        declare_all(file.find("script"), "steps", false);
        file.each("trigger", max_triggers, [&](Table& table) { read_trigger(table); });
        file.each("script", max_triggers, [&](Table& table) {
            ai::Script<Deed> script = read_steps(table.get("steps"));
            table.read("loop", script.loops);
            out_.scripts.put(read_new_name(table, {}), std::move(script));
        });
        file.section("goal", [&](Table& table) { read_goal(table); });
    }

private:
    // In LevelNumber's order.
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

    void declare_all(const Node* list, std::string_view steps_key, bool are_triggers) {
        if (!list) return;
        for (const Node& entry : list->list(max_triggers)) {
            if (const Node* name = entry.peek("name")) {
                if (out_.scripts.find(name->text()))
                    name->fail("another trigger or script has this name; rename one");
                out_.scripts.put(name->text(), {});
                if (are_triggers) out_.triggers.put(name->text(), {});
            }
            const Node* steps = entry.peek(steps_key);
            if (!steps) continue;
            for (const Node& step : steps->list(max_steps)) {
                if (const Node* fact = step.peek("set")) declare_fact(*fact);
            }
        }
    }

    void declare_fact(const Node& name) {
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

    std::optional<Vec2> optional_place(Table& table, std::string_view key,
                                       Landmark::Kind kind = Landmark::Kind::Other) {
        const Node* node = table.find(key);
        return node ? std::optional(draft_.place(*node, kind)) : std::nullopt;
    }

    SquadPlanId squad(const Node& name) const { return level_.squads.resolve(name, "squad"); }

    Deed read_spawn(Table& table, const Order& what) {
        deed::Spawn spawn{.what = what, .at = optional_place(table, "at", draft_.kind_of(what))};
        table.read("count", spawn.count, {1, 200});
        if (auto* ship = std::get_if<ShipOrder>(&spawn.what)) {
            if (const Node* joins = table.find("join")) {
                spawn.joins = squad(*joins);
                require_squad_ship(table.get("ship"), draft_.assets, ship->brain);
                ship->team = level_.squads[*spawn.joins].team;
            }
        }
        return spawn;
    }

    // The squad, if its doctrine has a transition for the order.
    SquadPlanId squad_for(const Node& name, SquadOrder order) const {
        const DoctrineId doctrine = level_.squads[squad(name)].doctrine;
        if (!draft_.assets.doctrines[doctrine].takes(order)) {
            name.fail("this squad's doctrine, '" + draft_.assets.doctrines.name(doctrine) +
                      "', ignores the order '" + order_names.at(index_of(order)) +
                      "'; give the squad another doctrine");
        }
        return squad(name);
    }

    Deed read_tell(Table& table, const Node& who, SquadOrder order) {
        deed::Tell tell{squad_for(who, order), order};
        if (order == SquadOrder::Move) table.get("to");
        if (order != SquadOrder::Regroup && order != SquadOrder::Resume)
            tell.to = optional_place(table, "to");
        table.read("delay", tell.delay, {0, 600});
        return tell;
    }

    Deed read_flank(Table& table, const Node& names) const {
        const auto squads = names.list(2);
        if (squads.size() != 2 || squad(squads[0]) == squad(squads[1]))
            names.fail("'flank' takes two squads: one to go ahead of the player, and one behind");
        deed::Flank flank{squad_for(squads[0], SquadOrder::Move),
                          squad_for(squads[1], SquadOrder::Move)};
        table.read("distance", flank.distance, {100, 5000});
        return flank;
    }

    Deed read_set(const Node& name, bool value) const {
        const auto key = out_.facts.find(name.text());
        if (!key) name.fail("nothing sets '" + name.text() + "'; check its spelling");
        if (!std::holds_alternative<ai::FlagKey>(*key))
            name.fail("the game keeps '" + name.text() + "' itself; choose another name");
        return deed::Set{std::get<ai::FlagKey>(*key), value};
    }

    std::optional<Deed> read_deed(Table& t) {
        using Reader = std::function<Deed(const Node&)>;
        const std::initializer_list<std::pair<const char*, Reader>> verbs{
            {"spawn", [&](const Node& n) { return read_spawn(t, squad(n)); }},
            {"ship", [&](const Node& n) { return read_spawn(t, draft_.ship(t, n)); }},
            {"rock",
             [&](const Node& n) { return read_spawn(t, RockOrder{n.whole({1, largest_rock})}); }},
            {"pickup",
             [&](const Node& n) {
                 return read_spawn(t, static_cast<Item>(n.choice("pickup", power_up_names())));
             }},
            {"order",
             [&](const Node& n) {
                 return read_tell(t, t.get("squad"),
                                  static_cast<SquadOrder>(n.choice("order", order_names)));
             }},
            {"retreat", [&](const Node& n) { return read_tell(t, n, SquadOrder::Retreat); }},
            {"flank", [&](const Node& n) { return read_flank(t, n); }},
            {"set", [&](const Node& n) { return read_set(n, true); }},
            {"unset", [&](const Node& n) { return read_set(n, false); }},
            {"bark",
             [&](const Node& /*n*/) {
                 deed::Bark bark;
                 t.read("bark", bark.text, 100);
                 if (bark.text.empty())
                     t.get("bark").fail("this bark is empty; give it something to say");
                 return bark;
             }},
            {"prompt",
             [&](const Node& n) {
                 deed::Prompt prompt;
                 t.read("prompt", prompt.text, 100);
                 check_prompt(n);
                 return prompt;
             }},
            {"upgrade", [&](const Node& n) { return deed::Refit{n.whole({1, 9})}; }},
            {"run", [&](const Node& n) { return deed::Run{out_.scripts.resolve(n, "script")}; }},
            {"arm", [&](const Node& n) { return deed::Arm{out_.triggers.resolve(n, "trigger")}; }},
        };
        std::optional<Deed> found;
        for (const auto& [verb, reader] : verbs) {
            const Node* node = t.find(verb);
            if (!node) continue;
            if (found) node->key_place.fail("a step does one thing; put this in a step of its own");
            found = reader(*node);
        }
        return found;
    }

    ai::Script<Deed> read_steps(const Node& list) {
        for (const Node& step : list.list(max_steps)) refuse_strength(step.peek("until"));
        return read_script<Deed>(list, out_.facts, [&](Table& step) { return read_deed(step); });
    }

    // Without a squad to measure, it would never change.
    void refuse_strength(const Node* condition) const {
        const auto strength = static_cast<ai::NumberKey>(LevelNumber::Strength);
        if (condition != nullptr && read_condition(*condition, out_.facts).tests(strength))
            condition->fail(
                "'strength' needs a squad; test it in a [[trigger]] that has a 'squad'");
    }

    ai::TriggerPlace read_trigger_place(Table& table) const {
        const Torus& torus = level_.chart.torus();
        const Node* line = table.find("line");
        const Node* zone = table.find("zone");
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

    void read_trigger(Table& table) {
        const std::string name = read_new_name(table, {});
        LevelTrigger entry{.trigger = {read_trigger_place(table)}};
        table.read("after", entry.trigger.after, {0, 86400});
        if (const Node* every = table.find("every"))
            entry.trigger.every = to_ticks(every->number({0, 86400}));
        table.read("armed", entry.armed);
        if (const Node* who = table.find("squad")) entry.squad = squad(*who);
        const Node* when = table.find("when");
        if (!entry.squad) refuse_strength(when);
        if (when) entry.trigger.when = read_condition(*when, out_.facts);
        entry.script = out_.scripts.put(name, read_steps(table.get("do")));
        out_.triggers.put(name, entry);
    }

    void read_goal(Table& table) {
        if (level_.objective != Objective::Reach && level_.objective != Objective::Escort)
            table.node().fail(
                "only a level that is won there has a goal; set objective = \"reach\" or "
                "\"escort\"");
        ai::Zone goal{
            level_.chart.torus().point(draft_.place(table.get("at"), Landmark::Kind::Goal)), 90};
        table.read("radius", goal.radius, {30, 2000});
        level_.chart.goal = goal;
        table.read("locked", out_.goal_locked, 40);
        const Node* when = table.find("when");
        refuse_strength(when);
        if (when) out_.goal_opens = read_condition(*when, out_.facts);
    }

    LevelDraft& draft_;
    Level& level_;
    Encounters& out_;
};

}  // namespace

void read_encounters(Table& file, LevelDraft& draft) { EncounterReader(draft).read(file); }

}  // namespace toroids
