#include "content/brains/squad_doctrine.hpp"

#include "content/assets.hpp"
#include "content/brains/logic_readers.hpp"
#include "content/brains/state_inheritance.hpp"

namespace toroids {
namespace {

ai::FormationSlot read_slot(TableReader& table, const Assets& assets) {
    ai::FormationSlot slot{table.get("at").pair({-2000, 2000})};
    if (const TomlNode* role = table.find("role"))
        slot.role = static_cast<ai::Role>(assets.ships.resolve(*role, "ship type"));
    return slot;
}

ai::FormationShape read_formation(TableReader& table, const Assets& assets,
                                  const FormationDefs& earlier) {
    static const std::array<std::string, 6> patterns{"wedge", "line", "column",
                                                     "ring",  "arc",  "box"};
    ai::FormationShape shape{.pattern = ai::Pattern::Fixed,
                             .spacing = table.get("spacing").number({1, 2000})};
    table.for_each_table("slots", max_squad_size, [&](TableReader& slot) {
        shape.fixed.push_back(read_slot(slot, assets));
    });
    if (shape.fixed.empty()) {
        shape.pattern = static_cast<ai::Pattern>(table.get("pattern").choice("pattern", patterns));
        if (shape.pattern == ai::Pattern::Ring || shape.pattern == ai::Pattern::Arc)
            table.read("radius", shape.least_radius, {0, 2000});
    }
    if (const TomlNode* each = table.find("each")) {
        shape.each = std::make_shared<const ai::FormationShape>(
            earlier[earlier.resolve(*each, "earlier formation")]);
        shape.group = static_cast<std::size_t>(table.get("group").integer({1, max_squad_size}));
    }
    return shape;
}

void read_squad_states(TableReader& file, const Assets& assets, const BrainVocabulary& vocabulary,
                       SquadDoctrine& doctrine) {
    doctrine.behaviours.clear();
    doctrine.machine =
        read_state_machine(file, vocabulary, [&](TableReader& table, ai::StateId state) {
            doctrine.behaviours.resize(index_of(state) + 1);
            SquadStateDef& behaviour = doctrine.behaviours.back();
            behaviour.action_call = read_action_call(table, vocabulary);
            if (const TomlNode* shape = table.find("shape"))
                behaviour.shape = assets.formations.resolve(*shape, "formation");
            if (const TomlNode* stance = table.find("stance"))
                behaviour.stance = static_cast<FireStance>(stance->choice("stance", stance_names));
            if (const TomlNode* sound = table.find("sound"))
                behaviour.sound = assets.sounds.resolve(*sound, "sound");
            behaviour.bark = read_bark_concept(table, assets);
            behaviour.intent =
                read_intent_phrase(table, default_intent_text(behaviour.action_call, vocabulary));
        });
}

}  // namespace

bool SquadDoctrine::handles_order(SquadOrder order) const {
    const auto is_triggered_by_order = [&](ai::TransitionId id) {
        return machine->transition(id).on == static_cast<ai::EventId>(order);
    };
    for (std::size_t state = 0; state < behaviours.size(); ++state) {
        if (std::ranges::any_of(machine->table(static_cast<ai::StateId>(state)),
                                is_triggered_by_order))
            return true;
    }
    return false;
}

FormationDefs read_formations(const TomlNode& root, const Assets& assets) {
    constexpr std::size_t max_formations = 256;
    FormationDefs formations;
    TableReader::open_file(root, [&](TableReader& file) {
        TableReader::open(file.get("formation"), [&](TableReader& formation_tables) {
            if (formation_tables.node().entries().size() > max_formations)
                formation_tables.node().fail("there are too many formations; the limit is 256");
            for (const TomlNode& entry : formation_tables.node().entries()) {
                formation_tables.section(entry.key, [&](TableReader& table) {
                    formations.put(entry.key, read_formation(table, assets, formations));
                });
            }
        });
    });
    return formations;
}

void read_squad_params(TableReader& table, const Assets& assets, SquadParams& params) {
    table.read("movement", params.formation_policy.movement, movement_names);
    table.read("chokepoint", params.formation_policy.chokepoint, chokepoint_names);
    table.read("gate_range", params.formation_policy.gate_range, {50, 2000});
    read_pathfinding_params(table, params.formation_policy.pathfinding);
    for (const auto& [key, shape] :
         {std::pair("shape", &params.shape), std::pair("file", &params.file),
          std::pair("waiting", &params.waiting)}) {
        if (const TomlNode* name = table.find(key))
            *shape = assets.formations.resolve(*name, "formation");
    }
    table.read("escorts", params.escorts);
    table.read("succession", params.succession, {0, 60});
    table.read("memory", params.memory, {0.1f, 600});
    if (const TomlNode* rulebook_name = table.find("rulebook")) {
        params.rulebook.reset();
        if (!ai::same_name(rulebook_name->text(), "none"))
            params.rulebook = assets.rulebooks.resolve(*rulebook_name, "rulebook");
    }
    if (const TomlNode* policy = table.find("choose"))
        params.choose = static_cast<ai::ConflictResolution>(policy->choice("policy", policy_names));
}

SquadDoctrine read_doctrine(const TomlNode& root, const Assets& assets,
                            const BrainVocabulary& vocabulary) {
    SquadDoctrine doctrine;
    TableReader::open_file(root, [&](TableReader& file) {
        if (const TomlNode* parent = file.find("extends")) {
            doctrine = assets.doctrines[assets.doctrines.resolve(*parent, "doctrine")];
            file.section("drill",
                         [&](TableReader& t) { read_squad_params(t, assets, doctrine.drill); });
        } else {
            TableReader::open(file.get("drill"), [&](TableReader& drill_table) {
                read_squad_params(drill_table, assets, doctrine.drill);
                for (const char* key : {"shape", "file", "waiting"}) drill_table.get(key);
            });
        }
        doctrine.state_tables = read_state_tables(
            file, doctrine.state_tables, vocabulary,
            [&](TableReader& tables) { read_squad_states(tables, assets, vocabulary, doctrine); });
    });
    return doctrine;
}

}  // namespace toroids
