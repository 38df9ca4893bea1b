#include "content/brains/squad_doctrine.hpp"

#include "content/assets.hpp"
#include "content/brains/state_machine_reader.hpp"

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
    table.each("slots", max_squad_size,
               [&](TableReader& slot) { shape.fixed.push_back(read_slot(slot, assets)); });
    if (shape.fixed.empty()) {
        shape.pattern = static_cast<ai::Pattern>(table.get("pattern").choice("pattern", patterns));
        if (shape.pattern == ai::Pattern::Ring || shape.pattern == ai::Pattern::Arc)
            table.read("radius", shape.least_radius, {0, 2000});
    }
    if (const TomlNode* each = table.find("each")) {
        shape.each = std::make_shared<const ai::FormationShape>(
            earlier[earlier.resolve(*each, "earlier formation")]);
        shape.group = static_cast<std::size_t>(table.get("group").whole({1, max_squad_size}));
    }
    return shape;
}

}  // namespace

bool SquadDoctrine::takes(SquadOrder order) const {
    const auto is_on_it = [&](ai::TransitionId id) {
        return machine->transition(id).on == static_cast<ai::EventId>(order);
    };
    for (std::size_t state = 0; state < behaviours.size(); ++state) {
        if (std::ranges::any_of(machine->table(static_cast<ai::StateId>(state)), is_on_it))
            return true;
    }
    return false;
}

FormationDefs read_formations(const TomlNode& root, const Assets& assets) {
    constexpr std::size_t most = 256;
    FormationDefs formations;
    TableReader::open_file(root, [&](TableReader& file) {
        TableReader::open(file.get("formation"), [&](TableReader& all) {
            if (all.node().entries().size() > most)
                all.node().fail("there are too many formations; the limit is 256");
            for (const TomlNode& entry : all.node().entries()) {
                all.section(entry.key, [&](TableReader& table) {
                    formations.put(entry.key, read_formation(table, assets, formations));
                });
            }
        });
    });
    return formations;
}

void read_drill(TableReader& table, const Assets& assets, SquadParams& drill) {
    table.read("movement", drill.marching.movement, movement_names);
    table.read("chokepoint", drill.marching.chokepoint, chokepoint_names);
    table.read("gate_range", drill.marching.gate_range, {50, 2000});
    read_wayfinding(table, drill.marching.wayfinding);
    for (const auto& [key, shape] :
         {std::pair("shape", &drill.shape), std::pair("file", &drill.file),
          std::pair("waiting", &drill.waiting)}) {
        if (const TomlNode* name = table.find(key))
            *shape = assets.formations.resolve(*name, "formation");
    }
    table.read("escorts", drill.escorts);
    table.read("succession", drill.succession, {0, 60});
    table.read("memory", drill.memory, {0.1f, 600});
    if (const TomlNode* book = table.find("rulebook")) {
        drill.rulebook.reset();
        if (!ai::same_name(book->text(), "none"))
            drill.rulebook = assets.rulebooks.resolve(*book, "rulebook");
    }
    if (const TomlNode* policy = table.find("choose"))
        drill.choose = static_cast<ai::ConflictResolution>(policy->choice("policy", policy_names));
}

SquadDoctrine read_doctrine(const TomlNode& root, const Assets& assets,
                            const BrainVocabulary& words) {
    SquadDoctrine doctrine;
    TableReader::open_file(root, [&](TableReader& file) {
        TableReader::open(file.get("drill"), [&](TableReader& drill) {
            read_drill(drill, assets, doctrine.drill);
            for (const char* key : {"shape", "file", "waiting"}) drill.get(key);
        });
        doctrine.machine = read_machine(file, words, [&](TableReader& table, ai::StateId state) {
            doctrine.behaviours.resize(index_of(state) + 1);
            SquadStateDef& behaviour = doctrine.behaviours.back();
            behaviour.task = read_task(table, words);
            if (const TomlNode* shape = table.find("shape"))
                behaviour.shape = assets.formations.resolve(*shape, "formation");
            if (const TomlNode* stance = table.find("stance"))
                behaviour.stance = static_cast<FireStance>(stance->choice("stance", stance_names));
            if (const TomlNode* sound = table.find("sound"))
                behaviour.sound = assets.sounds.resolve(*sound, "sound");
            behaviour.bark = read_bark(table, assets);
        });
    });
    return doctrine;
}

}  // namespace toroids
