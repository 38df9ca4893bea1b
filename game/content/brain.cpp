#include "content/brain.hpp"

#include <stdexcept>

#include "content/assets.hpp"
#include "content/table.hpp"

namespace toroids {
namespace {

// Reads the states in two passes, so that a transition may name one that comes later in the file.
class MachineReader {
public:
    MachineReader(const Assets& assets, const Vocabulary& vocabulary)
        : assets_(assets), vocabulary_(vocabulary) {}

    void read(const Node* global, const Node& states, Brain& brain) {
        if (global) Table::open(*global, [&](Table& t) { read_state(t, ai::StateId::Global); });
        for (const Node& state : states.list(ai::max_states))
            Table::open(state, [&](Table& t) { declare(t); });
        for (const auto& [state, node] : starts_) {
            at(*node, [&, parent = state, choices = node] {
                builder_.start(parent, read_choice(*choices));
            });
        }
        for (const auto& [state, node] : transitions_) {
            at(*node, [&, from = state, table = node] {
                builder_.transition(read_transition(from, *table));
            });
        }
        at(states, [&] { brain.machine = std::make_shared<const ai::Machine>(builder_.build()); });
        brain.behaviours = behaviours_;
    }

private:
    // The library knows what is wrong with a machine; this adds where.
    template <class Step>
    static void at(const Node& node, Step step) {
        try {
            step();
        } catch (const std::invalid_argument& error) {
            node.fail(error.what());
        }
    }

    void declare(Table& table) {
        const Node& name = table.get("name");
        std::string text;
        table.read("name", text, 40);
        const Node* parent = table.find("parent");
        const ai::StateId inside = parent
                                       ? state_named(parent->text(), parent->place, "earlier state")
                                       : ai::StateId::Global;
        at(name, [&] { builder_.state(text, inside); });
        names_.push_back(text);
        behaviours_.emplace_back();
        read_state(table, static_cast<ai::StateId>(names_.size()));
    }

    void read_state(Table& table, ai::StateId state) {
        StateBehaviour& behaviour = behaviours_[index_of(state)];
        if (const Node* action = table.find("action")) {
            behaviour.action = vocabulary_.actions.resolve(*action, "action");
            for (const std::string_view key : vocabulary_.actions[*behaviour.action].settings) {
                if (key == "speed") table.read(key, behaviour.settings.speed, {0.01f, 1});
                if (key == "range") table.read(key, behaviour.settings.range, {1, 5000});
                if (key == "lookahead") table.read(key, behaviour.settings.lookahead, {0.05f, 5});
                if (key == "clockwise") table.read(key, behaviour.settings.clockwise);
            }
        }
        if (const Node* pose = table.find("pose"))
            behaviour.pose = assets_.art.poses.resolve(*pose, "pose");
        if (const Node* sound = table.find("sound"))
            behaviour.sound = assets_.sounds.resolve(*sound, "sound");
        if (const Node* start = table.find("start")) starts_.emplace_back(state, start);
        if (const Node* list = table.find("transitions")) {
            for (const Node& transition : list->list(64))
                transitions_.emplace_back(state, &transition);
        }
    }

    ai::StateId state_named(const std::string& name, const Place& place,
                            std::string_view what = "state") const {
        if (const auto index = ai::find_name(names_, name))
            return static_cast<ai::StateId>(*index + 1);
        place.fail(ai::unknown_name(what, name, names_));
    }

    // "Name", or { Name = weight, ... }.
    std::vector<ai::WeightedState> read_choice(const Node& node) const {
        if (node.kind != Node::Kind::Table) return {{state_named(node.text(), node.place)}};
        std::vector<ai::WeightedState> choices;
        for (const Node& entry : node.entries()) {
            choices.push_back(
                {state_named(entry.key, entry.key_place), entry.number({0.001f, 1000})});
        }
        return choices;
    }

    ai::Condition read_guard(const Node& node) const {
        try {
            return {node.text(), vocabulary_.facts};
        } catch (const ai::ConditionError& error) {
            Place place = node.place;
            place.column += 1 + error.offset();  // past the opening quote
            place.fail(error.what());
        }
    }

    ai::Transition read_transition(ai::StateId from, const Node& node) const {
        ai::Transition transition{.from = from};
        int moves = 0;
        Table::open(node, [&](Table& table) {
            for (const auto& [key, move] :
                 {std::pair("to", ai::Move::Go), std::pair("push", ai::Move::Push),
                  std::pair("pop", ai::Move::Pop), std::pair("back", ai::Move::Back)}) {
                const Node* value = table.find(key);
                const bool has_target = move == ai::Move::Go || move == ai::Move::Push;
                if (!value || (!has_target && !value->flag())) continue;
                ++moves;
                transition.move = move;
                if (has_target) transition.to = read_choice(*value);
            }
            if (const Node* on = table.find("on"))
                transition.on = static_cast<ai::EventId>(on->choice("event", vocabulary_.events));
            if (const Node* when = table.find("when")) transition.when = read_guard(*when);
            table.read("after", transition.after, {0, 3600});
            table.read("why", transition.why, 80);
        });
        if (moves != 1)
            node.fail(
                "a transition needs exactly one of 'to', 'push', 'pop = true' and 'back = true'");
        if (transition.why.empty()) transition.why = transition.when.text();
        if (transition.why.empty())
            transition.why =
                transition.on ? vocabulary_.events[index_of(*transition.on)] : "time is up";
        return transition;
    }

    const Assets& assets_;
    const Vocabulary& vocabulary_;
    ai::MachineBuilder builder_;
    std::vector<std::string> names_;
    std::vector<StateBehaviour> behaviours_ = std::vector<StateBehaviour>(1);  // the global state's
    std::vector<std::pair<ai::StateId, const Node*>> starts_;
    std::vector<std::pair<ai::StateId, const Node*>> transitions_;
};

}  // namespace

void read_senses(Table& table, Senses& senses) {
    constexpr Range distances{0, 5000};
    Angle cone = senses.sight.half_angle * 2;
    table.read("sight", senses.sight.range, distances);
    table.read("cone", cone, {0, 360});
    senses.sight.half_angle = cone / 2;
    table.read("all_round", senses.sight.all_round, distances);
    table.read("sees_through_rocks", senses.sees_through_rocks);
    table.read("hunts_rocks", senses.hunts_rocks);
    table.read("hearing", senses.hearing, distances);
    table.read("pickup_range", senses.pickup_range, distances);
    table.read("period", senses.period, {0.01f, 1});
    table.read("reaction", senses.reaction, {0, 2});
    table.read("memory", senses.memory, {0.1f, 600});
    table.read("aim_error", senses.aim_error, {0, 90});
    if (const Node* lull = table.find("lull")) {
        Table::open(*lull, [&](Table& t) {
            senses.lull.begins_at = t.get("begins_at").whole({0, 10000});
            senses.lull.ends_at =
                t.get("ends_at").whole({static_cast<float>(senses.lull.begins_at + 1), 10001});
        });
    }
}

const Node* parent_brain(const Node& root) { return root.peek("extends"); }

Brain read_brain(const Node& root, const Assets& assets, const Vocabulary& vocabulary) {
    Brain brain;
    Table::open_file(root, [&](Table& file) {
        const Node* parent = file.find("extends");
        if (parent) brain = assets.brains[assets.brains.resolve(*parent, "brain")];
        file.read("pilot", brain.pilot);
        file.section("senses", [&](Table& senses) { read_senses(senses, brain.senses); });
        const Node* global = file.find("global");
        if (!parent || global || file.find("state"))
            MachineReader(assets, vocabulary).read(global, file.get("state"), brain);
    });
    return brain;
}

}  // namespace toroids
