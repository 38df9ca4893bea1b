#include "match/level_export.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include "content/mods/mod_stack.hpp"
#include "content/toml/toml_writer.hpp"

namespace toroids {
namespace {

class LevelFileWriter {
public:
    explicit LevelFileWriter(const Match& match)
        : world_(match.world),
          assets_(match.content->assets),
          level_(match.content->level),
          original_(level_with_mods(*assets_.sources, parse_toml(match.content->source.text,
                                                                 match.content->source.name))
                        .root) {}

    std::string text() const {
        std::string text;
        for (const TomlNode& entry : original_.children) {
            if (has_key_in(entry, {"size", "wrap", "backdrop", "rules", "beacon", "hulk", "gate",
                                   "current", "nebula"}))
                text += fmt::format("{} = {}\n", entry.key, to_inline_toml(entry));
        }
        text += walls_key() + door_tables();
        if (level_.player) text += player_table("player", 0);
        if (level_.rival) text += player_table("rival", 1);
        for (const Rock& rock : world_.rocks)
            text += fmt::format("\n[[rock]]\n{}size = {}\n",
                                motion_keys(rock.body.at, rock.body.velocity), rock.size);
        for (const Pickup& pickup : world_.pickups) {
            if (index_of(pickup.item) < power_up_names().size())
                text += fmt::format("\n[[pickup]]\ntype = \"{}\"\n{}",
                                    pickup_names.at(index_of(pickup.item)),
                                    motion_keys(pickup.mover.at, pickup.mover.velocity));
        }
        for (const Ship& each : world_.ships) {
            if (!each.seat && !each.squad && !each.mount) text += ship_table(each);
        }
        for (const SquadState& each : world_.squads) text += squad_table(each);
        return text;
    }

private:
    static std::string format_vector(Vec2 v) { return fmt::format("[{:.1f}, {:.1f}]", v.x, v.y); }
    std::string format_position(Point at) const {
        return format_vector(world_.level_coordinates(at));
    }

    // Each standing panel of a breakable wall becomes a wall of its own, with the health that it
    // has.
    std::string walls_key() const {
        std::vector<std::string> walls;
        if (const TomlNode* original = original_.peek("wall")) {
            for (const TomlNode& wall : original->children) {
                if (!wall.peek("health")) walls.push_back(to_inline_toml(wall));
            }
        }
        for (std::size_t i = 0; i < world_.panels.size(); ++i) {
            if (world_.panels[i].health == 0) continue;
            const auto& [line, radius] = world_.level_map->panels[i].wall;
            const Vec2 from =
                world_.level_coordinates(world_.space.moved(line.start, line.span / 2)) -
                line.span / 2;
            walls.push_back(fmt::format("{{ points = [{}, {}], thickness = {}, health = {} }}",
                                        format_vector(from), format_vector(from + line.span),
                                        2 * radius, world_.panels[i].health));
        }
        return walls.empty() ? "" : fmt::format("wall = [{}]\n", fmt::join(walls, ", "));
    }

    std::string door_tables() const {
        std::string text;
        for (std::size_t i = 0; i < world_.doors.size(); ++i) {
            text += fmt::format("\n[[door]]\nopen = {}\n", !world_.doors[i].is_closed);
            for (const TomlNode& entry : original_.peek("door")->children[i].children) {
                if (!has_key_in(entry, {"open"}))
                    text += fmt::format("{} = {}\n", entry.key, to_inline_toml(entry));
            }
        }
        return text;
    }

    std::string motion_keys(Point at, Vec2 velocity) const {
        constexpr float max_speed = 2500;
        return fmt::format("at = {}\nvelocity = {}\n", format_position(at),
                           format_vector(limited(velocity, max_speed)));
    }

    std::string placement_keys(const RigidBody& body, TeamId team) const {
        return fmt::format("{}heading = {:.1f}\nteam = {}\n", motion_keys(body.at, body.velocity),
                           wrapped(body.angle).in_degrees(),
                           toml_string(level_.teams[index_of(team)]));
    }

    std::string player_table(std::string_view name, std::size_t seat) const {
        const Ship* ship = level_.is_duel() ? world_.player_ship(static_cast<PlayerSeat>(seat))
                                            : world_.any_player();
        const PlayerStart& start = level_.start_of(seat);
        const RigidBody at_start{.at = world_.level_point(start.placement.at)};
        return fmt::format("\n[{}]\n{}", name,
                           placement_keys(ship ? ship->body : at_start, start.team));
    }

    std::string ship_table(const Ship& ship) const {
        std::string text =
            fmt::format("\n[[ship]]\ntype = {}\n{}", toml_string(assets_.ships.name(ship.type)),
                        placement_keys(ship.body, ship.team));
        if (ship.brain) text += "brain = " + toml_string(assets_.brains.name(*ship.brain)) + "\n";
        if (!ship.route) return text;
        const PatrolRoute& route = world_.level_map->patrol_routes[index_of(*ship.route)];
        std::vector<std::string> waypoints;
        waypoints.reserve(route.waypoints.size());
        for (const Point waypoint : route.waypoints) waypoints.push_back(format_position(waypoint));
        return text +
               fmt::format("route = [{}]\nloop = {}\n", fmt::join(waypoints, ", "), route.loops);
    }

    // Writes the squad's surviving ships, to spawn in formation at the position of the first.
    std::string squad_table(const SquadState& squad) const {
        const auto first = std::ranges::find(world_.ships, std::optional(squad.id), &Ship::squad);
        if (first == world_.ships.end()) return {};
        std::vector<std::string> roster;
        std::vector<ShipTypeId> listed;
        for (const Ship& member : world_.ships) {
            if (member.squad != squad.id || std::ranges::count(listed, member.type) > 0) continue;
            listed.push_back(member.type);
            const auto count = std::ranges::count_if(world_.ships, [&](const Ship& other) {
                return other.squad == squad.id && other.type == member.type;
            });
            roster.push_back(
                fmt::format("{} = {}", toml_key(assets_.ships.name(member.type)), count));
        }
        std::string text = fmt::format("\n[[squad]]\nname = \"squad_{}\"\nships = {{ {} }}\n{}",
                                       index_of(squad.id), fmt::join(roster, ", "),
                                       placement_keys(first->body, first->team));
        for (const TomlNode& entry :
             original_.peek("squad")->children[index_of(squad.def_id)].children) {
            if (!has_key_in(entry, {"name", "ships", "at", "velocity", "heading", "team", "reserve",
                                    "scatter"}))
                text += fmt::format("{} = {}\n", entry.key, to_inline_toml(entry));
        }
        return text;
    }

    const World& world_;
    const Assets& assets_;
    const LevelDef& level_;
    TomlNode original_;
};

}  // namespace

std::string export_level(const Match& match, const std::string& file) {
    const GameContent& content = *match.content;
    const World& world = match.world;
    const auto is_enemy = [&](const Ship& ship) {
        return content.level.is_hostile(ship.team) && is_combatant(ship, content);
    };
    const bool can_be_cleared =
        content.level.is_duel() ||
        (content.level.player &&
         (!world.rocks.empty() || std::ranges::any_of(world.ships, is_enemy)));
    std::string text = fmt::format(
        "# From {}, at {:.1f} s.\nformat = 1\n{}{}", toml_string(content.level.name),
        to_seconds(world.now), can_be_cleared ? "" : "objective = \"survive\"\ntime_limit = 3600\n",
        LevelFileWriter(match).text());
    read_level(parse_toml(text, file), content.assets);
    return text;
}

}  // namespace toroids
