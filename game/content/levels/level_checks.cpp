// Checks that need the whole level: content that can never be used, and places that the player can
// never reach.
#include "content/levels/level_reader.hpp"
#include "content/levels/reachability_analysis.hpp"

namespace toroids {
namespace {

bool is_in_solid_hulk(const LevelMap& chart, Point at) {
    return std::ranges::any_of(chart.hulks, [&](const StationHulk& hulk) {
        return hulk.solid && hulk.holds(chart.torus(), at);
    });
}

bool must_be_cleared(const LevelDef& level) {
    const auto tests = [&](LevelNumberFact fact) {
        return level.encounters.goal_opens.tests(static_cast<ai::NumberKey>(fact));
    };
    return level.objective.needs_threats_in_reach || tests(LevelNumberFact::Enemies) ||
           tests(LevelNumberFact::Kills) || tests(LevelNumberFact::Rocks);
}

bool touches_play(const LevelMap& chart, const ai::TriggerPlace& place) {
    const ai::TileMap& tiles = *chart.map.tiles;
    const auto gap_to = [&](Point at) {
        return std::visit(Overloaded{[&](const ai::Tripwire& wire) {
                                         return length(ai::offset_to(chart.torus(), at, wire.line));
                                     },
                                     [&](const ai::Zone& zone) {
                                         return chart.torus().distance(at, zone.centre) -
                                                zone.radius;
                                     },
                                     [](ai::Anywhere) { return 0.0f; }},
                          place);
    };
    for (std::size_t i = 0; i < chart.in_play.size(); ++i) {
        if (chart.in_play[i] &&
            gap_to(tiles.centre(static_cast<ai::NodeId>(i))) < tiles.tile_size().x)
            return true;
    }
    return false;
}

// Throws ContentError at the first entry of the list `key` whose name `is_used` rejects.
template <class IsUsed>
void refuse_unused(const TomlNode& root, std::string_view key, const std::string& fault,
                   IsUsed is_used) {
    const TomlNode* list = root.peek(key);
    if (!list) return;
    for (const TomlNode& entry : list->children) {
        const TomlNode& name = *entry.peek("name");
        if (!is_used(name.text())) name.fail(fault);
    }
}

}  // namespace

void check_possibilities(const TomlNode& root, const GameContent& content) {
    const LevelDef& level = content.level;
    const LevelScripting& encounters = level.encounters;
    const ReachabilityAnalysis possible(content, ReachabilityStart::at_start(level),
                                        ConditionMode::Ignored);
    refuse_unused(
        root, "trigger",
        "nothing arms this trigger; add an 'arm' step to a script that plays, or take "
        "out 'armed = false'",
        [&](const std::string& name) { return possible.can_arm(*encounters.triggers.find(name)); });
    refuse_unused(
        root, "script", "nothing runs this script; add a 'run' step to a trigger",
        [&](const std::string& name) { return possible.can_run(*encounters.scripts.find(name)); });
    refuse_unused(
        root, "squad",
        "nothing brings this squad in; place it with 'at' and no 'reserve', or name it "
        "in the stock, a wave, a tactic, a 'spawn' or a 'flank'",
        [&](const std::string& name) { return possible.can_bring(*level.squads.find(name)); });

    const auto is_threat = [](const PlacedSpawn& placed) {
        return !std::holds_alternative<PickupKind>(placed.what);
    };
    const auto brings = [&](const LevelTrigger& trigger) {
        return brings_more(encounters, trigger.script);
    };
    const auto holds_open = [&](const LevelTrigger& trigger) {
        return trigger.armed && trigger.is_timer() && brings(trigger);
    };
    if (level.player && level.objective.is_won_by_clearing && level.waves.empty() &&
        level.stock.groups.empty() && std::ranges::none_of(level.placed, is_threat) &&
        std::ranges::none_of(encounters.triggers.all(), holds_open) &&
        std::ranges::any_of(encounters.triggers.all(), brings)) {
        root.peek("trigger")->children.front().fail(
            "this level would be clear before a trigger could bring anything in; place a rock or a "
            "ship, or give it another objective");
    }
}

void check_reachability(const TomlNode& root, GameContent& content,
                        std::span<const CheckedPlace> landmarks) {
    LevelDef& level = content.level;
    LevelMap& chart = level.chart;
    if (!chart.map.tiles) return;
    const ai::TileMap& tiles = *chart.map.tiles;
    for (const CheckedPlace& mark : landmarks) {
        if (ai::gap_at(chart.torus(), mark.at, chart.walls()) < 0 ||
            is_in_solid_hulk(chart, mark.at))
            mark.node->fail("this place is inside a wall, or a hulk with no gate; move it");
    }
    for (std::size_t i = 0; i < tiles.graph().size(); ++i)
        chart.in_play.push_back(!is_in_solid_hulk(chart, tiles.centre(static_cast<ai::NodeId>(i))));
    if (!level.player) return;

    const float radius = content.assets.player_radius();
    const auto way_in = [&](Point at) { return tiles.way_in(chart.terrain(), at, radius); };
    const CheckedPlace& player =
        *std::ranges::find(landmarks, CheckedPlace::Kind::Start, &CheckedPlace::kind);
    const auto start = way_in(player.at);
    if (!start) player.node->fail("the player's ship does not fit here; move it");
    const ai::SearchTree tree = ai::search(
        tiles.graph(),
        {.from = *start, .strategy = ai::SearchStrategy::BreadthFirst, .room = {radius}});
    for (std::size_t i = 0; i < chart.in_play.size(); ++i)
        chart.in_play[i] = tree.reached(static_cast<ai::NodeId>(i));

    const std::string fix = "; move this, add or widen a [[gate]], or turn a [[current]] round";
    for (const CheckedPlace& mark : landmarks) {
        const bool matters = mark.kind == CheckedPlace::Kind::Goal ||
                             (mark.kind == CheckedPlace::Kind::Threat && must_be_cleared(level));
        const auto tile = way_in(mark.at);
        if (matters && !(tile && tree.reached(*tile)))
            mark.node->fail("the player cannot get here, so the level cannot be finished" + fix);
    }
    refuse_unused(
        root, "trigger", "the player cannot get to this trigger, so it never fires" + fix,
        [&](const std::string& name) {
            return touches_play(
                chart,
                level.encounters.triggers[*level.encounters.triggers.find(name)].trigger.place);
        });
}

}  // namespace toroids
