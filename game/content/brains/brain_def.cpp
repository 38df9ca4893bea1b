#include "content/brains/brain_def.hpp"

#include "content/assets.hpp"
#include "content/brains/logic_readers.hpp"
#include "content/brains/state_inheritance.hpp"

namespace toroids {
namespace {

BehaviourDef read_state(TableReader& table, const Assets& assets,
                        const BrainVocabulary& vocabulary) {
    BehaviourDef behaviour = read_behaviour_def(table, assets, vocabulary);
    table.read("deliberates", behaviour.deliberates);
    if (const TomlNode* steps = table.find("script")) {
        if (behaviour.action_call || behaviour.deliberates)
            steps->key_location.fail(
                "a state with a 'script' has no 'action', and does not deliberate; keep one");
        behaviour.script = read_script<ConfiguredAction>(
            *steps, vocabulary.facts,
            [&](TableReader& step) { return read_action_call(step, vocabulary); });
        table.read("loop", behaviour.script->loops);
        // An action runs once per tick, so a step with an action must last at least one tick.
        for (auto& step : behaviour.script->steps) {
            step.wait = std::max(step.wait, Ticks{step.action ? 1 : 0});
            if (behaviour.intent.text.empty())
                behaviour.intent.text = default_intent_text(step.action, vocabulary);
        }
    }
    return behaviour;
}

// A mind stores only one script position for each level of its state stack.
void reject_nested_scripts(const TomlNode& states, const BrainDef& brain) {
    for (std::size_t i = 1; i < brain.behaviours.size(); ++i) {
        const auto has_script = [&](ai::StateId state) {
            return brain.behaviour(state).script.has_value();
        };
        const auto scripts =
            std::ranges::count_if(brain.machine->path(static_cast<ai::StateId>(i)), has_script);
        if (scripts > 1)
            states.children[i - 1].fail("this state's script is inside another; keep one");
    }
}

bool has_action(const BrainDef& brain, const BrainVocabulary& vocabulary, std::string_view action) {
    return std::ranges::any_of(brain.behaviours, [&](const BehaviourDef& state) {
        return state.action_call && state.action_call->action == vocabulary.actions.find(action);
    });
}

bool has_deliberating_state(const BrainDef& brain) {
    return std::ranges::any_of(brain.behaviours, &BehaviourDef::deliberates);
}

void read_states(TableReader& file, const Assets& assets, const BrainVocabulary& vocabulary,
                 BrainDef& brain) {
    brain.behaviours.clear();
    brain.machine =
        read_state_machine(file, vocabulary, [&](TableReader& table, ai::StateId state) {
            brain.behaviours.resize(index_of(state) + 1);
            const BehaviourDef& behaviour = brain.behaviours.back() =
                read_state(table, assets, vocabulary);
            if (state == ai::StateId::Global && (behaviour.script || behaviour.deliberates))
                table.get(behaviour.script ? "script" : "deliberates")
                    .fail("the global state cannot do this; move it to a [[state]]");
        });
    reject_nested_scripts(file.get("state"), brain);
    if (std::ranges::count_if(brain.behaviours, &BehaviourDef::deliberates) > 1)
        file.get("state").fail(
            "more than one state deliberates, and a ship has one plan; keep one");
    brain.can_keep_station = has_action(brain, vocabulary, "keep_station");
}

void read_senses(TableReader& table, SenseParams& senses) {
    constexpr FloatRange distances{0, 5000};
    Angle cone = senses.sight.half_angle * 2;
    table.read("sight", senses.sight.range, distances);
    table.read("cone", cone, {0, 360});
    senses.sight.half_angle = cone / 2;
    table.read("all_round", senses.sight.all_round, distances);
    table.read("sees_through_cover", senses.sees_through_cover);
    table.read("hunts_rocks", senses.hunts_rocks);
    table.read("panorama", senses.panorama);
    table.read("hearing", senses.hearing, distances);
    table.read("scent", senses.scent, distances);
    table.read("neighbours", senses.neighbours, distances);
    table.read("pickup_range", senses.pickup_range, distances);
    table.read("survey", senses.survey, distances);
    table.read("reads_habits", senses.reads_habits);
    table.read("reads_tells", senses.reads_tells);
    table.read("period", senses.period, {0.01f, 1});
    table.read("reaction", senses.reaction, {0, 2});
    table.read("memory", senses.memory, {0.1f, 600});
    table.read("aim_error", senses.aim_error, {0, 90});
    if (const TomlNode* lull = table.find("lull")) {
        TableReader::open(*lull, [&](TableReader& t) {
            senses.lull.begins_at = t.get("begins_at").integer({0, 10000});
            senses.lull.ends_at =
                t.get("ends_at").integer({static_cast<float>(senses.lull.begins_at + 1), 10001});
        });
    }
}

void read_human_limits(TableReader& table, HumanLimits& limits) {
    constexpr FloatRange seconds{0, 2};
    table.read("reaction_jitter", limits.reaction_jitter, seconds);
    table.read("attention", limits.attention, {1, 16});
    table.read("notice_behind", limits.notice_behind, seconds);
    table.read("notice_across_seam", limits.notice_across_seam, seconds);
    table.read("shield_warning", limits.shield_warning, seconds);
    table.read("key_hold", limits.key_hold, seconds);
    table.read("shield_hold", limits.shield_hold, seconds);
    table.read("fire_hold", limits.fire_hold, seconds);
}

void read_flocking(TableReader& table, ai::Flocking& flocking) {
    static const std::array<std::string, 2> falloffs{"linear", "inverse_square"};
    constexpr FloatRange weights{0, 100};
    table.read("cohesion", flocking.cohesion, weights);
    table.read("alignment", flocking.alignment, weights);
    table.read("separation", flocking.separation, weights);
    table.read("space", flocking.space, {1, 2000});
    table.read("falloff", flocking.falloff, falloffs);
}

TomlNode tuning_sections_of(const TomlNode& root) {
    TomlNode tuning{.location = root.location};
    for (const char* key : {"senses", "flocking"}) {
        if (const TomlNode* section = root.peek(key)) tuning.children.push_back(*section);
    }
    return tuning;
}

// Visits the brains in order of id, so that each parent is final before its children.
template <class Params>
void override_section(TableReader& rules, std::string_view key,
                      DefinitionTable<BrainId, BrainDef>& brains, Params BrainDef::* member,
                      void (*read)(TableReader&, Params&)) {
    rules.section(key, [&](TableReader& overrides) {
        for (std::size_t i = 0; i < brains.all().size(); ++i) {
            BrainDef& brain = brains[static_cast<BrainId>(i)];
            const auto read_section = [&](TableReader& table) { read(table, brain.*member); };
            if (brain.parent) {
                brain.*member = brains[*brain.parent].*member;
                if (const TomlNode* own = brain.own_tuning->peek(key))
                    TableReader::open(*own, read_section);
            }
            overrides.section(brains.name(static_cast<BrainId>(i)), read_section);
        }
    });
}

}  // namespace

void override_brains(TableReader& rules, DefinitionTable<BrainId, BrainDef>& brains) {
    override_section(rules, "senses", brains, &BrainDef::senses, read_senses);
    override_section(rules, "flocking", brains, &BrainDef::flocking, read_flocking);
}

void read_pathfinding_params(TableReader& table, ai::PathfindingParams& pathfinding) {
    static const std::array<std::string, 2> followings{"nearest", "predictive"};
    table.read("search", pathfinding.strategy, search_names);
    table.read("following", pathfinding.following, followings);
}

BrainDef read_brain(const TomlNode& root, const Assets& assets, const BrainVocabulary& vocabulary) {
    BrainDef brain;
    TableReader::open_file(root, [&](TableReader& file) {
        const TomlNode* parent = file.find("extends");
        if (parent) {
            const BrainId id = assets.brains.resolve(*parent, "brain");
            brain = assets.brains[id];
            brain.parent = id;
            brain.own_tuning = std::make_shared<const TomlNode>(tuning_sections_of(root));
        }
        file.read("pilot", brain.pilot);
        file.section("senses", [&](TableReader& senses) { read_senses(senses, brain.senses); });
        file.section("human", [&](TableReader& t) {
            read_human_limits(t, brain.human ? *brain.human : brain.human.emplace());
        });
        file.section("flocking", [&](TableReader& t) { read_flocking(t, brain.flocking); });
        file.section("wayfinding",
                     [&](TableReader& t) { read_pathfinding_params(t, brain.wayfinding); });
        if (parent == nullptr && file.find("state") == nullptr)
            root.fail("this brain has no states; add a [[state]], or write extends = \"reflexes\"");
        brain.state_tables = read_state_tables(
            file, brain.state_tables, vocabulary,
            [&](TableReader& tables) { read_states(tables, assets, vocabulary, brain); });
        if (const auto decision_maker = read_decision_maker(file, assets, vocabulary))
            brain.decision_maker = decision_maker;
    });
    if (brain.decision_maker && !has_deliberating_state(brain)) {
        const bool parent_has_one =
            brain.parent && has_deliberating_state(assets.brains[*brain.parent]);
        root.fail(
            std::string("no state hands over to this brain's plans, tree or options; give one "
                        "'deliberates = true', or write ") +
            (parent_has_one ? "'merge_states = true' under 'extends'" : "extends = \"reflexes\""));
    }
    if (has_action(brain, vocabulary, "look_ahead") && !brain.senses.panorama)
        root.fail(
            "the action 'look_ahead' has nothing to look at; add 'panorama = true' to [senses]");
    return brain;
}

}  // namespace toroids
