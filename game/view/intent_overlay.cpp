#include "view/intent_overlay.hpp"

#include <map>

#include "view/intent_shapes.hpp"

namespace toroids {
namespace {

// Ships of one squad or flock that are this close, in world units, share an outline and an arrow.
constexpr float cluster_link_distance = 270;
// A new ship's first decisions are made before it has sensed anything or heard from its squad.
constexpr Ticks intent_start_delay{ticks_per_second * 2 / 5};
// This bounds the cost of a fleet battle, in which more could not be read.
constexpr std::size_t max_ships_with_intent = 160;

ai::DebugSink about_ship(ai::DebugSink debug, const ShipIntent& intent) {
    return debug.about(static_cast<std::uint32_t>(intent.ship->id));
}

// The mean of the members' own paths. A route round walls cannot be averaged, so the first such
// route stands for them all.
IntendedPath mean_path_of(const Space& space, const ShipCluster& cluster) {
    Vec2 sum;
    for (const ShipIntent* ship : cluster.ships) {
        if (ship->path.size() > 1) {
            IntendedPath route = ship->path;
            route[0] += space.displacement(cluster.centre, ship->body.at);
            return route;
        }
        sum += end_of(ship->path);
    }
    return {sum / static_cast<float>(cluster.ships.size())};
}

// Whether ships with this duty go on from their posts to attack.
bool closes_on_enemy(SquadAssignmentKind kind) {
    return kind != SquadAssignmentKind::Rally && kind != SquadAssignmentKind::Hide &&
           kind != SquadAssignmentKind::Guard && kind != SquadAssignmentKind::Bait;
}

class IntentOverlay {
public:
    IntentOverlay(const Match& match, ai::DebugSink debug)
        : match_(match), content_(*match.content), space_(match.world.space), debug_(debug) {}

    void draw(std::span<const ShipIntent> intents) const {
        std::map<SquadId, ShipIntentList> squads;
        std::map<std::tuple<TeamId, BrainId, std::string>, ShipIntentList> flocks;
        for (const ShipIntent& intent : intents) {
            const Ship& ship = *intent.ship;
            if (intent.is_about_to_attack) draw_attack_warning(intent);
            if (!is_combatant(ship, content_)) continue;
            const Mind& mind = *find_by_id(match_.minds, ship.id);
            if (match_.world.now - mind.decision.run.started < intent_start_delay) continue;
            const BrainId brain = mind.brain;
            if (has_rule_assignment(intent)) {
                draw_alone(intent, duty_phrase_of(intent.assignment->kind));
            } else if (intent.follows_squad || (intent.assignment && !intent.assignment->to_post)) {
                squads[*ship.squad].push_back(&intent);
            } else if (content_.assets.brains[brain].senses.neighbours > 0) {
                const std::string phrase =
                    with_enemy_named(intent.phrase, match_.world, content_, ship, intent.enemy);
                flocks[{ship.team, brain, phrase}].push_back(&intent);
            } else {
                draw_alone(intent, intent.phrase);
            }
        }
        for (const auto& [id, members] : squads)
            draw_squad(*find_by_id(match_.squads, id), members);
        for (const auto& [key, ships] : flocks) {
            const float flock_range =
                content_.assets.brains[std::get<BrainId>(key)].senses.neighbours;
            for (const ShipCluster& flock : clusters_of(space_, ships, flock_range))
                draw_flock(flock.ships);
        }
    }

private:
    bool has_rule_assignment(const ShipIntent& intent) const {
        return intent.assignment && intent.follows_squad &&
               std::ranges::count(find_by_id(match_.squads, *intent.ship->squad)->rule_assignments,
                                  intent.ship->id, &RuleGivenAssignment::ship) > 0;
    }

    void draw_label(const ShipIntent& ship, std::string_view phrase,
                    const std::optional<BelievedEnemy>& enemy, bool is_alarm) const {
        if (!phrase.empty())
            about_ship(debug_, ship)
                .label(layers::intent, is_alarm ? ai::Tone::Alarm : ai::Tone::Strong, ship.body.at,
                       ship.body.radius + 10,
                       with_enemy_named(phrase, match_.world, content_, *ship.ship, enemy));
    }

    // A ring round the ship, with a heavier arc on the side of the enemy that it will attack.
    void draw_attack_warning(const ShipIntent& ship) const {
        const ai::DebugSink debug = about_ship(debug_, ship);
        const float radius = ship.body.radius + 12;
        debug.circle(layers::intent, ai::Tone::Alarm, ship.body.at, radius);
        if (!ship.enemy) return;
        const Vec2 to_enemy = unit(space_.displacement(ship.body.at, ship.enemy->mover.at), {1, 0});
        debug.arc(layers::intent, ai::Tone::Alarm, ship.body.at, to_enemy * (radius + 8),
                  degrees(32));
    }

    void draw_alone(const ShipIntent& ship, std::string_view phrase) const {
        draw_intent_arrow(space_, {{&ship}, ship.body.at}, ship.path, ship.enemy,
                          about_ship(debug_, ship));
        draw_focus_line(space_, ship, about_ship(debug_, ship));
        draw_label(ship, phrase, ship.enemy, ship.is_about_to_attack);
    }

    // The label goes on the flock's oldest ship, so that it stays with one ship.
    void draw_flock(const ShipIntentList& ships) const {
        const ShipIntent& oldest = *ships.front();
        const ai::DebugSink debug = about_ship(debug_, oldest);
        for (const ShipCluster& cluster : clusters_of(space_, ships, cluster_link_distance)) {
            draw_cluster_outline(space_, cluster, debug);
            draw_intent_arrow(space_, cluster, mean_path_of(space_, cluster), oldest.enemy, debug);
        }
        draw_label(oldest, oldest.phrase, oldest.enemy, false);
    }

    // Ships with the same duty move as one, so each duty gets its own outline and arrow. That is
    // what gives each play its shape, without this code knowing the play.
    void draw_squad(const SquadMind& squad, const ShipIntentList& members) const {
        const auto leader = std::ranges::find_if(
            members, [&](const ShipIntent* ship) { return squad.is_led_by(ship->ship->id); });
        const ShipIntent& labelled = leader != members.end() ? **leader : *members.front();
        const ai::DebugSink debug = about_ship(debug_, labelled);
        const auto enemy = squad_enemy(squad, members);
        std::map<std::optional<SquadAssignmentKind>, ShipIntentList> by_duty;
        for (const ShipIntent* ship : members)
            by_duty[ship->assignment ? std::optional(ship->assignment->kind) : std::nullopt]
                .push_back(ship);
        for (const auto& [duty, ships] : by_duty) {
            for (const ShipCluster& cluster : clusters_of(space_, ships, cluster_link_distance)) {
                draw_cluster_outline(space_, cluster, debug);
                draw_intent_arrow(space_, cluster,
                                  duty ? duty_path(cluster, *duty, members, enemy)
                                       : formation_path(squad, cluster, enemy),
                                  enemy, debug);
            }
        }
        const std::string_view phrase = squad_phrase_of(content_, squad);
        draw_label(labelled, phrase.empty() ? labelled.phrase : phrase, enemy, false);
    }

    // The squad's shared target, for as long as any of its members knows of an enemy.
    std::optional<BelievedEnemy> squad_enemy(const SquadMind& squad,
                                             const ShipIntentList& members) const {
        constexpr Ticks max_extrapolation{ticks_per_second};
        const ShipIntent* best_informed = nullptr;
        std::optional<Ticks> newest;
        for (const ShipIntent* ship : members) {
            const auto sensed = find_by_id(match_.minds, ship->ship->id)->perception.enemy.latest();
            if (!ship->enemy || sensed <= newest) continue;
            newest = sensed;
            best_informed = ship;
        }
        if (!best_informed) return std::nullopt;
        if (squad.leader_state && squad.enemy.latest())
            return BelievedEnemy{
                squad.enemy.estimate(space_, match_.world.now, max_extrapolation, tick_seconds),
                squad.enemy_seat};
        return best_informed->enemy;
    }

    // The way to the ships' posts, and on to the enemy if they are to attack from there. The bait's
    // path goes on to the ships that are lying in wait.
    IntendedPath duty_path(const ShipCluster& cluster, SquadAssignmentKind duty,
                           const ShipIntentList& members,
                           const std::optional<BelievedEnemy>& enemy) const {
        IntendedPath path;
        if (cluster.ships.front()->assignment->to_post) path = mean_path_of(space_, cluster);
        std::vector<Point> ends;
        if (enemy && closes_on_enemy(duty)) ends.push_back(enemy->mover.at);
        for (const ShipIntent* ship : members) {
            if (duty == SquadAssignmentKind::Bait && ship->assignment &&
                ship->assignment->kind == SquadAssignmentKind::Hide)
                ends.push_back(space_.moved(ship->body.at, end_of(ship->path)));
        }
        if (!ends.empty()) extend_path(path, cluster.centre, Space::centroid(ends));
        return path;
    }

    // The way to the formation's goal, or to the enemy that it has turned to fire on.
    IntendedPath formation_path(const SquadMind& squad, const ShipCluster& cluster,
                                const std::optional<BelievedEnemy>& enemy) const {
        const ai::FormationGoal& goal = squad.formation_goal;
        const ai::Formation& formation = *squad.formation;
        if (goal.escortee) return {};
        if (enemy && goal.face && squad.stance != FireStance::Hold)
            return {space_.displacement(cluster.centre, enemy->mover.at)};
        if (!goal.goal) return {};
        if (!formation.navigator.is_direct())
            return remaining_route(space_, formation.navigator, cluster.centre);
        return {space_.displacement(cluster.centre, formation.anchor.at),
                space_.displacement(formation.anchor.at, goal.goal->at)};
    }

    // Adds a leg that ends at `to`. A short last leg is only a ship settling at its post, so that
    // leg is merged into the new one.
    void extend_path(IntendedPath& path, Point start, Point to) const {
        constexpr float min_leg_length = 200;
        Vec2 leg = space_.displacement(space_.moved(start, end_of(path)), to);
        if (path.size() == 1 && length(path.back()) < min_leg_length) {
            leg += path.back();
            path.truncate(path.size() - 1);
        }
        path.push_back(leg);
    }

    const Match& match_;
    const GameContent& content_;
    const Space& space_;
    ai::DebugSink debug_;
};

// Labels the markers of ships that are about to arrive. Markers that are close together share one.
void draw_arrivals(const Match& match, ai::DebugSink debug) {
    constexpr float label_radius = 50;
    const LevelDef& level = match.content->level;
    std::vector<Point> marks;
    for (const PendingSpawn& spawn : match.world.pending_spawns) {
        const auto* def = std::get_if<SpawnDef>(&spawn.what);
        const auto* ship = std::get_if<ShipSpawn>(def);
        if (!spawn.mark || ship == nullptr || !level.is_hostile(ship->team)) continue;
        if (std::ranges::none_of(marks, [&](Point mark) {
                return match.world.space.distance(mark, *spawn.mark) < cluster_link_distance;
            }))
            debug.label(layers::intent, ai::Tone::Strong, *spawn.mark, label_radius,
                        "enemy arriving");
        marks.push_back(*spawn.mark);
    }
}

}  // namespace

void draw_intents(const Match& match, std::optional<ShipId> only_ship, const OverlayRegion& region,
                  ai::DebugSink debug) {
    const World& world = match.world;
    const Ship* chosen = only_ship ? find_by_id(world.ships, *only_ship) : nullptr;
    const auto is_shown = [&](const Ship& ship) {
        if (only_ship)
            return &ship == chosen ||
                   (chosen != nullptr && ship.squad && ship.squad == chosen->squad);
        return match.content->level.is_hostile(ship.team) &&
               region.contains(world.space, ship.body.at);
    };
    std::vector<ShipIntent> intents;
    for (const Ship& ship : world.ships) {
        if (intents.size() == max_ships_with_intent) break;
        if (const Mind* mind = is_shown(ship) ? find_by_id(match.minds, ship.id) : nullptr)
            intents.push_back(
                ship_intent_of(world, *match.content, ship, *mind, coordination_of(match, ship)));
    }
    IntentOverlay(match, debug).draw(intents);
    if (!only_ship && !world.players.empty()) draw_arrivals(match, debug);
}

}  // namespace toroids
