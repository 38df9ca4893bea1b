// The `state` of one tick of a fight. Ships are described from the ShipView that the renderer gets,
// so a program sees the tells that a player sees.
#include <fmt/format.h>

#include "pilots/message_json.hpp"
#include "pilots/pilot_messages.hpp"
#include "sim/modes/level_scripts.hpp"
#include "sim/modes/objectives.hpp"
#include "sim/spawning/spawn_queue.hpp"
#include "view/event_cues.hpp"
#include "view/ship_view.hpp"

namespace toroids {
namespace {

using namespace records;

// Rocks and shots are most of a message, and nlohmann::json takes several times as long over each.
class MoverListWriter {
public:
    MoverListWriter(std::string& line, const World& world) : line_(line), world_(world) {}

    void begin_list(std::string_view key) {
        fmt::format_to(std::back_inserter(line_), ",\"{}\":[", key);
    }
    void end_list() { line_ += ']'; }

    /// `other_fields` is JSON text that begins with a comma.
    template <class Id>
    void add(Id id, const Mover& mover, std::string_view other_fields) {
        const Vec2 size = world_.space.size();
        const Vec2 at = world_.level_coordinates(mover.at);
        fmt::format_to(std::back_inserter(line_),
                       R"({}{{"id":{},"at":[{},{}],"velocity":[{},{}],"radius":{}{}}})",
                       line_.back() == '[' ? "" : ",", index_of(id), on_axis(at.x, size.x),
                       on_axis(at.y, size.y), rounded(mover.velocity.x), rounded(mover.velocity.y),
                       rounded(mover.radius), other_fields);
    }

private:
    // Rounding must not put a coordinate on the far edge.
    static double on_axis(float coordinate, float side) {
        const double value = rounded(coordinate);
        return value < side ? value : 0;
    }

    std::string& line_;
    const World& world_;
};

class StateWriter {
public:
    StateWriter(const Match& match, PlayerSeat seat)
        : match_(match),
          world_(match.world),
          content_(*match.content),
          player_(world_.players[index_of(seat)]),
          self_(world_.player_ship(seat)),
          team_(content_.level.start_of(index_of(seat)).team) {}

    std::string line(DescribedToPilot& described) const {
        Json state{{"type", "state"},
                   {"tick", world_.now.count},
                   {"self", self_ ? self_json(*self_) : Json()},
                   {"lives", player_.lives},
                   {"score", player_.score},
                   {"multiplier", player_.multiplier()},
                   {"objective", objective_json()}};
        add_ships_and_pickups(state);
        add_hazards(state);
        add_offers_and_text(state);
        if (std::exchange(described.ship, player_.upgraded_type) != player_.upgraded_type)
            add_ship_type(state, *player_.upgraded_type);
        if (std::exchange(described.map, world_.level_map) != world_.level_map)
            state["terrain"] = terrain_json(world_);

        std::string text = to_json_line(state);
        text.resize(text.rfind('}'));
        add_rocks_and_shots(text);
        return text + "}\n";
    }

    PilotQuestion question() const {
        PilotQuestion question{world_.space, world_.origin};
        if (self_ == nullptr) return question;
        question.ship = self_->id;
        question.ship_at = world_.level_coordinates(self_->body.at);
        question.can_jump = jump_cooldown(*self_) == Ticks{};
        for (const UpgradeId upgrade : player_.offer)
            question.offers.push_back(content_.assets.upgrades.name(upgrade));
        return question;
    }

private:
    template <class Id>
    Json mover_json(Id id, const Mover& mover) const {
        return {{"id", id},
                {"at", position(world_, mover.at)},
                {"velocity", vector_json(mover.velocity)},
                {"radius", rounded(mover.radius)}};
    }

    Json circle_json(Point at, float radius) const {
        return {{"at", position(world_, at)}, {"radius", rounded(radius)}};
    }

    Json body_json(const Ship& ship) const {
        Json json = mover_json(ship.id, mover_of(ship, content_));
        json["heading"] = heading_json(ship.body.angle);
        json["type"] = content_.assets.ships.name(ship.type);
        json["team"] = content_.level.teams[index_of(ship.team)];
        json["health"] = ship.health;
        json["shielded"] = ship.is_shielded(world_.now);
        return json;
    }

    // The commands of this tick act on the next one.
    Ticks cooldown_until(Ticks ready_at) const {
        return std::max(ready_at - world_.now - Ticks{1}, Ticks{});
    }

    std::optional<Ticks> jump_cooldown(const Ship& ship) const {
        if (type_of(ship, content_).abilities.hyperspace == Ticks{}) return std::nullopt;
        return cooldown_until(ship.hyperspace_ready_at);
    }

    Json self_json(const Ship& ship) const {
        const ShipType& type = type_of(ship, content_);
        const GunState& gun = ship.gun;
        const Ticks gun_ready_at =
            std::max(gun.ready_at,
                     gun.reloading_since ? *gun.reloading_since + type.weapon.reload : Ticks{});
        const std::optional<Ticks> jump = jump_cooldown(ship);
        Json json = body_json(ship);
        json["cooldowns"] = {{"fire", seconds_json(cooldown_until(gun_ready_at))},
                             {"jump", jump ? Json(seconds_json(*jump)) : Json()}};
        json["shield"] = rounded(type.abilities.shield > 0 ? ship.shield.charge : 0);
        json["shield_exhausted"] = ship.shield.exhausted;
        json["deflector"] = ship.deflector;
        json["grace"] =
            seconds_json(ship.last_hurt ? *ship.last_hurt + type.hull.grace - world_.now : Ticks{});
        json["ammo"] =
            type.weapon.magazine > 0 ? Json(type.weapon.magazine - gun.rounds_spent) : Json();
        Json& boosts = json["boosts"] = Json::object();
        for (const PickupKind boost : boost_kinds) {
            if (ship.has_boost(boost, world_.now))
                boosts[pickup_names.at(index_of(boost))] =
                    seconds_json(ship.boosted_until.at(index_of(boost)) - world_.now);
        }
        return json;
    }

    Json ship_json(const Ship& ship) const {
        const ShipView view = view_of(match_, ship);
        Json json = body_json(ship);
        json["hostile"] = ship.team != team_;
        if (view.pose) json["pose"] = content_.assets.art.poses.name(*view.pose);
        if (ship.gun.wind_up_since) json["wind_up"] = rounded(view.wind_up);
        if (ship.gun.reloading_since) json["reload"] = rounded(view.reload);
        if (view.aim) json["aim"] = heading_json(*view.aim);
        if (view.gadget)
            json["gadget"] = {
                {"name", gadget_def(view.gadget->gadget).name},
                {"wind_up", rounded(view.gadget->progress)},
                {"at", position(world_, world_.space.moved(ship.body.at, view.gadget->reach))}};
        if (view.deflector > 0) json["deflector"] = view.deflector;
        if (view.rank > 0) json["rank"] = view.rank;
        if (ship.seat)
            json.update({{"seat", index_of(*ship.seat) + 1},
                         {"lives", world_.players[index_of(*ship.seat)].lives}});
        for (const auto& [key, is_shown] :
             {std::pair("leader", view.leads_squad), std::pair("relay", view.relay),
              std::pair("armoured", view.armoured),
              std::pair("boss", type_of(ship, content_).hull.boss)}) {
            if (is_shown) json[key] = true;
        }
        return json;
    }

    Json zone_json(const SafeZone& zone) const {
        Json json = circle_json(zone.centre, zone.radius);
        json.update({{"final_radius", rounded(zone.final_radius)},
                     {"closes_in", seconds_json(zone.closes_from - world_.now)},
                     {"closed_in", seconds_json(zone.closes_until - world_.now)}});
        return json;
    }

    Json objective_json() const {
        const LevelDef& level = content_.level;
        Json json{{"name", level.objective.name},
                  {"wave", world_.progress.waves_started},
                  {"targets", Json::array()}};
        for (const Ship& ship : world_.ships) {
            if (is_objective_target(world_, level, ship)) json["targets"].push_back(ship.id);
        }
        if (level.objective.has_quota())
            json.update({{"done", world_.progress.done}, {"quota", level.quota}});
        if (level.time_limit) json["seconds_left"] = seconds_json(*level.time_limit - world_.now);
        if (const auto& goal = world_.level_map->goal)
            json["goal"] =
                with(circle_json(goal->centre, goal->radius), "open", is_goal_open(world_, level));
        if (world_.duel) json["zone"] = zone_json(world_.duel->zone);
        if (const Ship* escortee = escortee_of(world_, level)) json["escort"] = escortee->id;
        return json;
    }

    void add_ships_and_pickups(Json& state) const {
        Json ships = Json::array();
        for (const Ship& ship : world_.ships) {
            if (&ship != self_) ships.push_back(ship_json(ship));
        }
        Json pickups = Json::array();
        for (const Pickup& pickup : world_.pickups)
            pickups.push_back(with(mover_json(pickup.id, pickup.mover), "item",
                                   pickup_names.at(index_of(pickup.item))));
        state["ships"] = std::move(ships);
        state["pickups"] = std::move(pickups);
    }

    void add_hazards(Json& state) const {
        const MineRules& rules = content_.assets.rules.mines;
        Json hazards = Json::array();
        const auto add = [&](const char* kind, Point at, float radius, Ticks due, bool is_hostile) {
            Json& hazard = hazards.emplace_back(Json{{"kind", kind}});
            hazard.update(circle_json(at, radius));
            hazard.update({{"due", seconds_json(due - world_.now)}, {"hostile", is_hostile}});
        };
        for (const Bomb& bomb : world_.bombs)
            add("bomb", bomb.at, bomb.radius, bomb.explodes_at, bomb.owner.team != team_);
        for (const Mine& mine : world_.mines)
            add("mine", mine.at, rules.trigger, mine.armed_at, mine.owner.team != team_);
        for (const PendingSpawn& spawn : world_.pending_spawns) {
            if (spawn.mark)
                add("mark", *spawn.mark, spawn_radius(spawn, content_), spawn.due,
                    spawn.is_solid());
        }
        state["hazards"] = std::move(hazards);
        for (const ai::Segment& wire : armed_tripwires(world_, content_.level))
            state["tripwires"].push_back(segment_json(world_, wire));
    }

    void add_offers_and_text(Json& state) const {
        Json offers = Json::array();
        for (const UpgradeId upgrade : self_ ? player_.offer : UpgradeOffer{})
            offers.push_back(upgrade_json(content_.assets, upgrade));
        Json upgrades = Json::array();
        for (const UpgradeId upgrade : player_.upgrades)
            upgrades.push_back(content_.assets.upgrades.name(upgrade));
        state["offers"] = std::move(offers);
        state["upgrades"] = std::move(upgrades);
        if (!world_.scripting.prompt.empty()) state["prompt"] = world_.scripting.prompt;
        if (const auto line = current_radio_line(match_))
            state["radio"] = {{"id", line->ship ? Json(*line->ship) : Json()},
                              {"text", line->text}};
    }

    void add_rocks_and_shots(std::string& text) const {
        MoverListWriter writer(text, world_);
        writer.begin_list("rocks");
        for (const Rock& rock : world_.rocks)
            writer.add(rock.id, rock.mover(), fmt::format(R"(,"size":{})", rock.size));
        writer.end_list();
        writer.begin_list("shots");
        for (const Shot& shot : world_.shots)
            writer.add(shot.id, shot.mover,
                       fmt::format(R"(,"owner":{},"hostile":{})", index_of(shot.owner.ship),
                                   shot.owner.team != team_));
        writer.end_list();
    }

    const Match& match_;
    const World& world_;
    const GameContent& content_;
    const PlayerState& player_;
    const Ship* self_;
    TeamId team_;
};

}  // namespace

StateMessage state_message(const Match& match, PlayerSeat seat, DescribedToPilot& described) {
    const StateWriter writer(match, seat);
    return {writer.line(described), writer.question()};
}

}  // namespace toroids
