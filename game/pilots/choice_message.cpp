// The `state` that asks a program for a choice between an Expedition's fights.
#include "expedition/descriptions.hpp"
#include "pilots/message_json.hpp"
#include "pilots/pilot_messages.hpp"

namespace toroids {
namespace {

using namespace records;

Json sector_json(const ExpeditionDef& def, const SectorPlan& sector) {
    Json json{{"name", sector.name},
              {"kind", sector_kind_names.at(index_of(sector.kind))},
              {"leads_to", sector.next_rows}};
    if (is_fight(sector.kind))
        json.update({{"objective", sector_objective_names.at(index_of(sector.objective))},
                     {"arena", def.arenas.name(sector.arena)},
                     {"garrison", def.garrisons.name(sector.garrison)},
                     {"hazard", def.hazards.name(sector.hazard)},
                     {"reward", describe_effects(sector.reward)}});
    return json;
}

struct ChoiceToJson {
    const ExpeditionDef& def;
    const Run& run;

    Json operator()(run_choice::GoTo choice) const {
        return with(sector_json(def, map_of(def, run)[run.route.size()][choice.row]), "row",
                    choice.row);
    }
    Json operator()(run_choice::TakeUpgrade choice) const {
        return upgrade_json(def.assets, choice.upgrade);
    }
    Json operator()(run_choice::SellUpgrade choice) const {
        return {{"name", "sell " + def.assets.upgrades.name(choice.upgrade)}, {"kind", "sale"}};
    }
    Json operator()(run_choice::EventOption choice) const {
        const EventOptionDef& option =
            def.events[*current_sector(def, run).event].options[choice.index];
        return {{"name", option.label},
                {"kind", "option"},
                {"chance", rounded(option.chance)},
                {"reward", describe_effects(option.effects)},
                {"failure", describe_effects(option.failure)}};
    }
    Json operator()(run_choice::Action action) const {
        static constexpr std::array names{"reroll",   "skip",       "mend",
                                          "buy_life", "buy_reroll", "leave"};
        return {{"name", names.at(index_of(action))}, {"kind", "action"}};
    }
};

Json expedition_json(const ExpeditionDef& def, const Run& run, const SeatBuild& build) {
    Json json{{"phase", run_phase_names.at(index_of(run.phase))},
              {"region", run.region + 1},
              {"route", run.route},
              {"credits", run.credits},
              {"rerolls", run.rerolls},
              {"damage", build.damage},
              {"countermeasures", Json::array()},
              {"map", Json::array()}};
    for (const NoticedHabit& habit : run.commander.active)
        json["countermeasures"].push_back(habit.countermeasure);
    for (const std::vector<SectorPlan>& column : map_of(def, run)) {
        Json& sectors = json["map"].emplace_back(Json::array());
        for (const SectorPlan& sector : column) sectors.push_back(sector_json(def, sector));
    }
    return json;
}

}  // namespace

StateMessage state_message(const ExpeditionDef& def, const Run& run, PlayerSeat seat) {
    const SeatBuild& build = run.seats[index_of(seat)];
    Json state{{"type", "state"},
               {"tick", 0},
               {"self", nullptr},
               {"lives", build.lives},
               {"score", run.score},
               {"multiplier", 1},
               {"objective", {{"name", "choose"}, {"wave", 0}, {"targets", Json::array()}}},
               {"upgrades", build.upgrades},
               {"expedition", expedition_json(def, run, build)}};
    for (const char* list : {"rocks", "ships", "shots", "pickups", "hazards", "offers"})
        state[list] = Json::array();
    PilotQuestion question;
    for (const RunChoice& choice : choices_of(def, run)) {
        Json offer = std::visit(ChoiceToJson{def, run}, choice);
        question.offers.push_back(offer["name"]);
        state["offers"].push_back(with(std::move(offer), "price", price_of(def, run, choice)));
    }
    return {to_json_line(state), std::move(question)};
}

}  // namespace toroids
