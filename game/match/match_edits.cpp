#include "match/match_edits.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "brains/facts.hpp"
#include "brains/think.hpp"
#include "match/message_delivery.hpp"
#include "match/radio.hpp"
#include "sim/spawning/spawn.hpp"
#include "sim/spawning/spawn_queue.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

// An edit may have come from a replay file, so every field is validated.
void require(bool condition, const char* message) {
    if (!condition) throw EditError(message);
}

class MatchEditor {
public:
    MatchEditor(Match& match, TickReport& report)
        : match_(match), world_(match.world), report_(report) {}

    std::string operator()(const edit::SetPilot& edit) const {
        require(index_of(edit.seat) < match_.pilots.size(), "There is no such seat.");
        const std::optional<BrainId> brain = brain_of(edit.pilot);
        require(!brain || index_of(*brain) < assets().brains.all().size(),
                "There is no such autopilot.");
        set_pilot(match_, edit.seat, edit.pilot, report_);
        return fmt::format("seat {} is flown by {}", index_of(edit.seat) + 1,
                           edit.pilot ? name_of(assets(), *edit.pilot) : "a person");
    }

    std::string operator()(const edit::PinFact& edit) const {
        Mind& mind = mind_of(edit.ship);
        const ai::Schema& schema = fact_schema_of(assets().brains[mind.brain]);
        require(std::ranges::any_of(
                    schema.names(),
                    [&](const std::string& name) { return schema.find(name) == edit.key; }),
                "There is no such fact.");
        require(!std::isnan(edit.value.value_or(0)), "That is not a number.");
        decltype(LabOverrides::pinned_facts) pins;
        for (const LabOverrides::PinnedFact& pin : mind.overrides.pinned_facts) {
            if (pin.first != edit.key) pins.push_back(pin);
        }
        require(!edit.value || !pins.full(), "Too many facts are pinned; let one go.");
        if (edit.value) pins.push_back({edit.key, *edit.value});
        mind.overrides.pinned_facts = pins;
        mind.overrides.forces_replan = true;
        update_facts(think_context(mind));

        const std::string fact = fmt::format("{}: {}", ship_name(edit.ship), schema.name(edit.key));
        if (!edit.value) return fact + " is unpinned";
        if (std::holds_alternative<ai::FlagKey>(edit.key))
            return fmt::format("{} is pinned {}", fact, *edit.value != 0);
        return fmt::format("{} is pinned at {:g}", fact, *edit.value);
    }

    std::string operator()(const edit::ForceState& edit) const {
        Mind& mind = mind_of(edit.ship);
        const BrainDef& brain = assets().brains[mind.brain];
        require(!edit.state || (edit.state != ai::StateId::Global &&
                                index_of(*edit.state) < brain.behaviours.size()),
                "There is no such state.");
        mind.overrides.holds_state = edit.state.has_value();
        if (!edit.state) return ship_name(edit.ship) + " is let go";
        report_.state_traces.push_back({ship_of(edit.ship).identity(), mind.brain,
                                        force_state(think_context(mind), *edit.state)});
        return ship_name(edit.ship) + " is held in " + brain.machine->path_name(*edit.state);
    }

    std::string operator()(const edit::ForceGoal& edit) const {
        Mind& mind = mind_of(edit.ship);
        auto* goap_state = std::get_if<GoapState>(&mind.decision.decision_maker);
        require(goap_state != nullptr, "It is not in a state that plans.");
        const ai::GoapDomain& domain =
            assets().brains[mind.brain].decision_maker_as<GoapDef>()->domain;
        require(index_of(edit.goal) < domain.goals().size(), "There is no such goal.");
        require(
            !domain.goal(edit.goal).wants.hold_in(mind.decision.facts.flags & ~domain.imagined()),
            "That goal is met already.");
        goap_state->run.forced_goal = edit.goal;
        mind.overrides.forces_replan = true;
        return ship_name(edit.ship) + " is given the goal " + domain.goal(edit.goal).name;
    }

    std::string operator()(const edit::CommandShip& edit) const {
        static constexpr std::array orders{"to go to a place", "where the enemy is", "to hold fire",
                                           "to carry on"};
        require(index_of(edit.kind) < orders.size(), "There is no such order.");
        if (edit.ship) command_ship(mind_of(*edit.ship), edit);
        for (Mind& mind : match_.minds) {
            if (!edit.ship && !ship_of(mind.id).seat) command_ship(mind, edit);
        }
        return fmt::format("{} is told {}", edit.ship ? ship_name(*edit.ship) : "every ship",
                           orders.at(index_of(edit.kind)));
    }

    std::string operator()(const edit::CommandSquad& edit) const {
        require(index_of(edit.order) < order_names.size(), "There is no such order.");
        require(edit.order != SquadOrder::Move || edit.to, "That order needs a place.");
        std::vector<std::string> squad_names;
        for (const SquadMind& squad : match_.squads) {
            const auto& squad_defs = match_.content->level.squads;
            if (edit.squad.value_or(squad.id) != squad.id ||
                !assets().doctrines[squad_defs[squad.def_id].doctrine].handles_order(edit.order))
                continue;
            send_message(match_, event::SquadOrdered{*find_by_id(world_.squads, squad.id),
                                                     edit.order, edit.to});
            squad_names.push_back(squad_defs.name(squad.def_id));
        }
        require(!squad_names.empty(), "No squad here has a doctrine that takes that order.");
        return fmt::format("{}: ordered to {}", fmt::join(squad_names, ", "),
                           order_names.at(index_of(edit.order)));
    }

    std::string operator()(const edit::SpawnAt& edit) const {
        const std::string description = describe_spawn(edit.def);
        require_clearance(edit.at, spawn_radius({.what = edit.def}, *match_.content));
        const Ship* player = world_.nearest_player(edit.at);
        const StepContext context{world_, *match_.content, report_.events};
        ArenaOccupancy occupancy(context);
        spawn_or_queue(
            context, occupancy, edit.def,
            {.at = edit.at,
             .angle = player ? world_.space.bearing(edit.at, player->body.at) : Angle{}});
        create_missing_minds(match_, report_);
        return "spawned " + description;
    }

    std::string operator()(const edit::MoveThing& edit) const {
        const auto require_exists = [&](auto* thing) -> decltype(*thing) {
            require(thing != nullptr, "It is gone.");
            return *thing;
        };
        const auto rock = [&](RockId id) -> std::string {
            Rock& found = require_exists(find_by_id(world_.rocks, id));
            require_clearance(edit.to, found.shape.radius);
            found.body.at = edit.to;
            return "moved a rock";
        };
        const auto pickup = [&](PickupId id) -> std::string {
            Pickup& found = require_exists(find_by_id(world_.pickups, id));
            require_clearance(edit.to, found.mover.radius);
            found.mover.at = edit.to;
            return "moved a pickup";
        };
        return std::visit(
            Overloaded{rock, pickup, [&](ShipId id) { return move_ship(ship_of(id), edit.to); },
                       [](auto) -> std::string { throw EditError("That cannot be moved."); }},
            edit.target);
    }

    std::string operator()(const edit::ReloadContent& edit) const {
        require(can_reload(*match_.content, *edit.content), "That change needs a restart.");
        return reload(match_, edit.content, report_);
    }

private:
    const Assets& assets() const { return match_.content->assets; }
    std::string ship_name(ShipId ship) const { return name_of(match_, ship_of(ship).identity()); }

    Ship& ship_of(ShipId id) const {
        Ship* ship = find_by_id(world_.ships, id);
        require(ship != nullptr, "That ship is gone.");
        return *ship;
    }

    Mind& mind_of(ShipId id) const {
        Mind* mind = find_by_id(match_.minds, ship_of(id).id);
        require(mind != nullptr, "A person is flying that ship.");
        return *mind;
    }

    ThinkContext think_context(Mind& mind) const {
        const Ship& ship = ship_of(mind.id);
        return make_think_context(world_, *match_.content, ship, mind,
                                  coordination_of(match_, ship));
    }

    void require_clearance(Point at, float radius) const {
        require(world_.level_map->has_clearance(at, radius), "There is no room for it there.");
    }

    void command_ship(Mind& mind, const edit::CommandShip& edit) const {
        using Kind = edit::CommandShip::Kind;
        if (edit.kind == Kind::Go) mind.overrides.forced_destination = edit.to;
        if (edit.kind == Kind::HoldFire) mind.overrides.holds_fire = true;
        if (edit.kind == Kind::Dismiss) mind.overrides = {.forces_replan = mind.overrides.any()};
        if (edit.kind != Kind::Hunt) return;

        const Ship& ship = ship_of(mind.id);
        const auto distance = [&](const Ship& other) {
            return other.team == ship.team ? no_measurement
                                           : world_.space.distance(ship.body.at, other.body.at);
        };
        const Ship& enemy = *std::ranges::min_element(world_.ships, {}, distance);
        if (enemy.team == ship.team) return;
        mind.overrides.forced_destination.reset();
        mind.overrides.holds_fire = false;
        mind.perception.enemy.saw(mover_of(enemy, *match_.content), world_.now);
        mind.perception.enemy_seat = enemy.seat;
        mind.decision.run.raise(static_cast<ai::EventId>(ShipMachineEvent::Alerted));
    }

    std::string describe_spawn(const SpawnDef& def) const {
        const LevelDef& level = match_.content->level;
        const auto rock = [](RockSpawn spawn) {
            require(spawn.size >= 1 && spawn.size <= max_rock_size, "No rock is that size.");
            return fmt::format("a rock of size {}", spawn.size);
        };
        const auto ship = [&](const ShipSpawn& spawn) {
            require(index_of(spawn.type) < assets().ships.all().size() &&
                        !assets().ships[spawn.type].hull.playable &&
                        index_of(spawn.team) < level.teams.size() && !spawn.route && !spawn.brain,
                    "There is no such ship.");
            return "a " + assets().ships.name(spawn.type);
        };
        const auto pickup = [](PickupKind item) {
            require(index_of(item) < power_up_names().size(), "There is no such power-up.");
            return "the power-up " + pickup_names.at(index_of(item));
        };
        const auto squad = [&](SquadDefId def_id) {
            require(index_of(def_id) < level.squads.all().size(), "There is no such squad.");
            return "the squad " + level.squads.name(def_id);
        };
        return std::visit(Overloaded{rock, ship, pickup, squad}, def);
    }

    std::string move_ship(const Ship& ship, Point to) const {
        require(!ship.mount, "A turret goes where its carrier does.");
        require_clearance(to, mover_of(ship, *match_.content).radius);
        const Vec2 by = world_.space.displacement(ship.body.at, to);
        for (Ship& each : world_.ships) {
            // Set the previous position too, so that the move crosses no tripwire.
            if (each.id == ship.id || (each.mount && each.mount->carrier == ship.id))
                each.previous_position = each.body.at = world_.space.moved(each.body.at, by);
        }
        return "moved " + ship_name(ship.id);
    }

    Match& match_;
    World& world_;
    TickReport& report_;
};

}  // namespace

std::string apply(Match& match, const MatchEdit& edit, TickReport& report) {
    return std::visit(MatchEditor(match, report), edit);
}

const ai::Schema& fact_schema_of(const BrainDef& brain) {
    const auto* goap = brain.decision_maker_as<GoapDef>();
    return goap ? goap->planning_facts.schema : vocabulary().ships.facts;
}

std::string name_of(const Assets& assets, Autopilot pilot) {
    return is_program(pilot) ? "program" : assets.brains.name(*brain_of(pilot));
}

std::string name_of(const Match& match, const ShipIdentity& ship) {
    if (ship.seat) return fmt::format("Player {}", index_of(*ship.seat) + 1);
    const std::string sign = bark_context_of(match).call_sign(ship);
    const std::string& type = match.content->assets.ships.name(ship.type);
    return ai::same_name(sign, type) ? sign : fmt::format("{} ({})", sign, type);
}

}  // namespace toroids
