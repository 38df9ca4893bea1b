// Chooses who fights in a sector. Each wave has a budget. The commander's countermeasures spend it
// first, and the garrison's units fill the rest, so adapting changes who comes and not how many.
#pragma once

#include <map>
#include <set>

#include "expedition/region_map.hpp"

namespace toroids {

class SectorForces {
public:
    /// `def` must outlive this.
    SectorForces(const ExpeditionDef& def, const SectorPlan& sector,
                 std::vector<CountermeasureId> countermeasures, Random random);

    /// Returns the units of the next wave, which has `share` of the sector's budget for a wave. The
    /// wave starts with `first`, which is paid for out of that.
    std::vector<UnitId> draw_wave(float share = 1, std::optional<UnitId> first = {});

    /// Returns every unit that the garrison might send.
    std::set<UnitId> roster() const;

    float wave_budget() const { return budget_; }

    /// Returns the `ship` and `squad` keys of a wave or a tactic that brings the units, as TOML.
    std::string spawn_keys(std::span<const UnitId> units);

    /// Returns the name of the level's squad for a unit, and notes that the level needs that squad.
    std::string use_squad(UnitId unit, const std::string& suffix = "");

    /// Returns a `[[squad]]` table for each squad that has been used.
    std::string squad_tables() const;

private:
    // Returns the value that the first countermeasure to set `field` gives it.
    template <class Id>
    std::optional<Id> first_ordered(std::optional<Id> CountermeasureDef::* field) const {
        for (const CountermeasureId id : countermeasures_) {
            if (def_.countermeasures[id].*field) return def_.countermeasures[id].*field;
        }
        return std::nullopt;
    }

    const ExpeditionDef& def_;
    const GarrisonDef& garrison_;
    std::optional<UnitId> elite_;
    std::vector<CountermeasureId> countermeasures_;
    Random random_;
    float budget_;
    float unspent_ = 0;  // What earlier waves left, or overspent if it is negative.
    std::size_t waves_drawn_ = 0;
    std::map<std::string, UnitId> squads_;
};

}  // namespace toroids
