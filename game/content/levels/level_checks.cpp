// Checks that need the whole level: content that can never be used, and places that the player can
// never reach.
#include "content/levels/level_reader.hpp"
#include "content/levels/script_reachability.hpp"

namespace toroids {
namespace {

bool is_in_solid_hulk(const LevelMap& map, Point at) {
    return std::ranges::any_of(map.hulks, [&](const StationHulk& hulk) {
        return hulk.solid && hulk.contains(map.space(), at);
    });
}

bool must_destroy_threats(const LevelDef& level) {
    const auto tests = [&](LevelNumberFact fact) {
        return level.scripting.goal_condition.tests(static_cast<ai::NumberKey>(fact));
    };
    return level.objective.needs_threats_in_reach || tests(LevelNumberFact::Enemies) ||
           tests(LevelNumberFact::Kills) || tests(LevelNumberFact::Rocks);
}

bool overlaps_play_area(const LevelMap& map, const ai::TriggerPlace& place) {
    const ai::TileMap& tiles = *map.nav_map.tiles;
    const auto gap_to = [&](Point at) {
        return std::visit(Overloaded{[&](const ai::Tripwire& wire) {
                                         return length(ai::offset_to(map.space(), at, wire.line));
                                     },
                                     [&](const ai::Zone& zone) {
                                         return map.space().distance(at, zone.centre) - zone.radius;
                                     },
                                     [](ai::Anywhere) { return 0.0f; }},
                          place);
    };
    for (std::size_t i = 0; i < map.in_play.size(); ++i) {
        if (map.in_play[i] &&
            gap_to(tiles.centre(static_cast<ai::NodeId>(i))) < tiles.tile_size().x)
            return true;
    }
    return false;
}

// Finds all that the player can reach by breaking walls, and by setting off the triggers in reach
// that open doors. Conditions are assumed to hold, and doors to stay open.
class PlayAreaExplorer {
public:
    PlayAreaExplorer(const LevelDef& level, float player_radius)
        : map_(level.map), scripting_(level.scripting), has_run_(scripting_.scripts.all().size()) {
        if (map_.breached_nav_map) map_.nav_map = *std::exchange(map_.breached_nav_map, {});
        for (const LevelTrigger& trigger : scripting_.triggers.all())
            is_armed_.push_back(trigger.armed);
        for (const Door& door : map_.doors.all()) is_open_.push_back(door.starts_open);
        if (map_.panels.empty() && is_open_.empty()) return;
        do {
            map_.find_play_area(map_.play_area_start, player_radius);
        } while (fire_triggers_in_reach());
    }

    const LevelMap& map() const { return map_; }

private:
    // Returns true if any script ran for the first time.
    bool fire_triggers_in_reach() {
        bool has_fired = false;
        for (std::size_t i = 0; i < is_armed_.size(); ++i) {
            const LevelTrigger& trigger = scripting_.triggers[static_cast<TriggerId>(i)];
            if (!is_armed_[i] || has_run_[index_of(trigger.script)] ||
                !overlaps_play_area(map_, trigger.trigger.place))
                continue;
            run(trigger.script);
            has_fired = true;
        }
        return has_fired;
    }

    void run(ScriptId script) {
        if (has_run_[index_of(script)]) return;
        has_run_[index_of(script)] = true;
        for (const auto& step : scripting_.scripts[script].steps) {
            const ScriptAction* action = step.action ? &*step.action : nullptr;
            if (const auto* other = std::get_if<script_action::RunScript>(action))
                run(other->script);
            if (const auto* arm = std::get_if<script_action::ArmTrigger>(action))
                is_armed_[index_of(arm->trigger)] = true;
            const auto* move = std::get_if<script_action::MoveDoor>(action);
            if (move == nullptr || move->closes || is_open_[index_of(move->door)]) continue;
            is_open_[index_of(move->door)] = true;
            map_.set_door(move->door, false);
        }
    }

    LevelMap map_;
    const LevelTriggersAndScripts& scripting_;
    std::vector<bool> has_run_;
    std::vector<bool> is_armed_;
    std::vector<bool> is_open_;
};

// Throws ContentError at the first entry of the list `key` whose name `is_used` rejects.
template <class IsUsed>
void reject_unused(const TomlNode& root, std::string_view key, const std::string& message,
                   IsUsed is_used) {
    const TomlNode* list = root.peek(key);
    if (!list) return;
    for (const TomlNode& entry : list->children) {
        const TomlNode& name = *entry.peek("name");
        if (!is_used(name.text())) name.fail(message);
    }
}

}  // namespace

void check_unused_content(const TomlNode& root, const GameContent& content) {
    const LevelDef& level = content.level;
    const LevelTriggersAndScripts& scripting = level.scripting;
    const ScriptReachabilityAnalysis analysis(content, ScriptAnalysisStartState::at_start(level),
                                              ConditionHandling::Ignored);
    reject_unused(
        root, "trigger",
        "nothing arms this trigger; add an 'arm' step to a script that plays, or take "
        "out 'armed = false'",
        [&](const std::string& name) { return analysis.can_arm(*scripting.triggers.find(name)); });
    reject_unused(
        root, "script", "nothing runs this script; add a 'run' step to a trigger",
        [&](const std::string& name) { return analysis.can_run(*scripting.scripts.find(name)); });
    reject_unused(
        root, "squad",
        "nothing brings this squad in; place it with 'at' and no 'reserve', or name it "
        "in the stock, a wave, a tactic, a 'spawn' or a 'flank'",
        [&](const std::string& name) { return analysis.can_spawn(*level.squads.find(name)); });

    const auto is_threat = [](const PlacedSpawn& placed) {
        return !std::holds_alternative<PickupKind>(placed.def);
    };
    const auto spawns_threats = [&](const LevelTrigger& trigger) {
        return will_spawn_threats(scripting, trigger.script);
    };
    const auto delays_clear = [&](const LevelTrigger& trigger) {
        return trigger.armed && trigger.is_timer() && spawns_threats(trigger);
    };
    if (level.player && level.objective.is_won_by_clearing && level.waves.empty() &&
        level.stock.groups.empty() && std::ranges::none_of(level.placed, is_threat) &&
        std::ranges::none_of(scripting.triggers.all(), delays_clear) &&
        std::ranges::any_of(scripting.triggers.all(), spawns_threats)) {
        root.peek("trigger")->children.front().fail(
            "this level would be clear before a trigger could bring anything in; place a rock or a "
            "ship, or give it another objective");
    }
}

LevelMap reachable_area(const GameContent& content) {
    LevelDef level = content.level;
    LevelMap& map = level.map;
    if (!map.nav_map.tiles || !level.player) return map;
    const float radius = content.assets.player_radius();
    map.in_play.resize(map.nav_map.tiles->size());
    if (!map.find_play_area(map.space().point(level.player->placement.at), radius))
        return content.level.map;
    return PlayAreaExplorer(level, radius).map();
}

void check_places_reachable(const TomlNode& root, GameContent& content,
                            std::span<const PlaceToValidate> checked_places) {
    LevelDef& level = content.level;
    LevelMap& map = level.map;
    if (!map.nav_map.tiles) return;
    const ai::TileMap& tiles = *map.nav_map.tiles;
    for (const PlaceToValidate& checked : checked_places) {
        if (map.space().edge_clearance(checked.at) < edge_wall_depth)
            checked.node->fail("this place is on or beyond an edge that does not wrap; move it");
        if (std::ranges::any_of(map.doors.all(), [&](const Door& door) {
                return !door.starts_open && ai::distance_to(map.space(), checked.at, door.wall) < 0;
            }))
            checked.node->fail("this place is inside a door that starts closed; move it");
        if (ai::clearance_at(map.space(), checked.at, map.walls()) < 0 ||
            is_in_solid_hulk(map, checked.at))
            checked.node->fail("this place is inside a wall, or a hulk with no gate; move it");
    }
    for (std::size_t i = 0; i < tiles.size(); ++i)
        map.in_play.push_back(!is_in_solid_hulk(map, tiles.centre(static_cast<ai::NodeId>(i))));
    if (!level.player) return;

    const float radius = content.assets.player_radius();

    const PlaceToValidate& player =
        *std::ranges::find(checked_places, PlaceToValidate::Kind::Start, &PlaceToValidate::kind);
    if (!map.find_play_area(player.at, radius))
        player.node->fail("the player's ship does not fit here; move it");
    const PlayAreaExplorer explorer(level, radius);
    const LevelMap& opened = explorer.map();

    std::string advice = "; move this, add or widen a [[gate]], or turn a [[current]] round";
    if (!map.doors.all().empty())
        advice += ", or widen a [[door]] and 'open' it from a trigger that the player can reach";
    if (!map.panels.empty()) advice += ", or lengthen a wall that has 'health'";
    for (const PlaceToValidate& checked : checked_places) {
        const bool must_be_reachable =
            checked.kind == PlaceToValidate::Kind::Goal ||
            (checked.kind == PlaceToValidate::Kind::Threat && must_destroy_threats(level));
        if (must_be_reachable && !opened.is_in_play(checked.at, radius))
            checked.node->fail("the player cannot get here, so the level cannot be finished" +
                               advice);
    }
    reject_unused(
        root, "trigger", "the player cannot get to this trigger, so it never fires" + advice,
        [&](const std::string& name) {
            return overlaps_play_area(
                opened,
                level.scripting.triggers[*level.scripting.triggers.find(name)].trigger.place);
        });
}

}  // namespace toroids
