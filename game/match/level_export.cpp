#include "match/level_export.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace toroids {
namespace {

// Formats `node` as TOML on a single line.
std::string toml_of(const TomlNode& node) {
    std::vector<std::string> parts;
    parts.reserve(node.children.size());
    for (const TomlNode& child : node.children)
        parts.push_back((node.kind == TomlNode::Kind::Table ? toml_key(child.key) + " = " : "") +
                        toml_of(child));
    switch (node.kind) {
        case TomlNode::Kind::Table: return fmt::format("{{ {} }}", fmt::join(parts, ", "));
        case TomlNode::Kind::List: return fmt::format("[{}]", fmt::join(parts, ", "));
        case TomlNode::Kind::Text: return in_quotes(node.characters);
        case TomlNode::Kind::Flag: return node.value != 0 ? "true" : "false";
        default: return fmt::format("{}", node.value);
    }
}

bool is_among(const TomlNode& entry, std::initializer_list<std::string_view> keys) {
    return std::ranges::any_of(keys,
                               [&](std::string_view key) { return ai::same_name(entry.key, key); });
}

class SceneWriter {
public:
    explicit SceneWriter(const Match& match)
        : world_(match.world),
          assets_(match.content->assets),
          level_(match.content->level),
          original_(parse_toml(match.content->source.text, match.content->source.name)) {}

    std::string text() const {
        std::string text;
        for (const TomlNode& entry : original_.children) {
            if (is_among(entry, {"size", "backdrop", "rules", "beacon", "wall", "hulk", "gate",
                                 "current", "nebula"}))
                text += fmt::format("{} = {}\n", entry.key, toml_of(entry));
        }
        if (level_.player) text += player();
        for (const Rock& rock : world_.rocks)
            text += fmt::format("\n[[rock]]\n{}size = {}\n",
                                motion(rock.body.at, rock.body.velocity), rock.size);
        for (const Pickup& pickup : world_.pickups) {
            if (index_of(pickup.item) < power_up_names().size())
                text += fmt::format("\n[[pickup]]\ntype = \"{}\"\n{}",
                                    item_names.at(index_of(pickup.item)),
                                    motion(pickup.mover.at, pickup.mover.velocity));
        }
        for (const Ship& each : world_.ships) {
            if (!each.seat && !each.squad && !each.mount) text += ship(each);
        }
        for (const SquadState& each : world_.squads) text += squad(each);
        return text;
    }

private:
    static std::string pair(Vec2 v) { return fmt::format("[{:.1f}, {:.1f}]", v.x, v.y); }
    std::string place(Point at) const { return pair(world_.level_coordinates(at)); }

    std::string motion(Point at, Vec2 velocity) const {
        constexpr float fastest = 2500;
        return fmt::format("at = {}\nvelocity = {}\n", place(at), pair(limited(velocity, fastest)));
    }

    std::string bearing(const RigidBody& body, TeamId team) const {
        return fmt::format("{}heading = {:.1f}\nteam = {}\n", motion(body.at, body.velocity),
                           wrapped(body.angle).in_degrees(),
                           in_quotes(level_.teams[index_of(team)]));
    }

    std::string player() const {
        const Ship* flying = world_.any_player();
        const RigidBody start{.at = world_.place(level_.player->where.at)};
        return "\n[player]\n" + bearing(flying ? flying->body : start, level_.player->team);
    }

    std::string ship(const Ship& ship) const {
        std::string text =
            fmt::format("\n[[ship]]\ntype = {}\n{}", in_quotes(assets_.ships.name(ship.type)),
                        bearing(ship.body, ship.team));
        if (ship.brain) text += "brain = " + in_quotes(assets_.brains.name(*ship.brain)) + "\n";
        if (!ship.route) return text;
        const PatrolRoute& route = world_.chart->itineraries[index_of(*ship.route)];
        std::vector<std::string> stops;
        stops.reserve(route.stops.size());
        for (const Point stop : route.stops) stops.push_back(place(stop));
        return text + fmt::format("route = [{}]\nloop = {}\n", fmt::join(stops, ", "), route.loops);
    }

    // Writes the squad's surviving ships, to spawn in formation at the position of the first.
    std::string squad(const SquadState& squad) const {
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
                                       bearing(first->body, first->team));
        for (const TomlNode& entry :
             original_.peek("squad")->children[index_of(squad.plan)].children) {
            if (!is_among(entry, {"name", "ships", "at", "velocity", "heading", "team", "reserve",
                                  "scatter"}))
                text += fmt::format("{} = {}\n", entry.key, toml_of(entry));
        }
        return text;
    }

    const World& world_;
    const Assets& assets_;
    const LevelDef& level_;
    TomlNode original_;
};

}  // namespace

std::string scene_file(const Match& match, const std::string& file) {
    const GameContent& content = *match.content;
    const World& world = match.world;
    const auto is_enemy = [&](const Ship& ship) {
        return content.level.is_hostile(ship.team) && is_combatant(ship, content);
    };
    const bool can_be_cleared =
        content.level.player &&
        (!world.rocks.empty() || std::ranges::any_of(world.ships, is_enemy));
    std::string text = fmt::format(
        "# From {}, at {:.1f} s.\nformat = 1\n{}{}", in_quotes(content.level.name),
        to_seconds(world.now), can_be_cleared ? "" : "objective = \"survive\"\ntime_limit = 3600\n",
        SceneWriter(match).text());
    read_level(parse_toml(text, file), content.assets);
    return text;
}

}  // namespace toroids
