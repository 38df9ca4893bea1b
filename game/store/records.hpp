// What a player has achieved: the levels cleared, and a top ten for each mode. Both only ever grow,
// so two copies of either can be merged in any order, and any number of times.
#pragma once

#include <map>

#include "content/rules.hpp"

namespace toroids {

/// The help that a run has had.
struct Marks {
    bool autopilot = false;
    bool lab = false;  ///< the lab was opened, or its content was edited
    bool slowed = false;

    bool any() const { return autopilot || lab || slowed; }

    /// "autopilot", "lab", "slowed": those that apply.
    std::vector<std::string> names() const;

    Marks& operator|=(const Marks& more);
    friend bool operator==(const Marks&, const Marks&) = default;
};

/// The best win of one level. One without help beats any with, and then the higher score.
struct Clearance {
    std::int64_t score = 0;
    Difficulty difficulty = Difficulty::Normal;
    Marks marks;

    friend bool operator==(const Clearance&, const Clearance&) = default;
};

struct Campaign {
    std::map<std::string, Clearance> cleared;  ///< by the level's name, as in "campaign/01"

    void add(const std::string& level, const Clearance& clearance);
    void merge(const Campaign& other);
};

enum class Mode : std::uint8_t { Campaign, Endless, CampaignCoop, EndlessCoop };
inline const std::array<std::string, 4> mode_names{"campaign", "endless", "campaign_coop",
                                                   "endless_coop"};

struct Run {
    std::uint64_t id = 0;  ///< a run that goes on replaces its own entry
    std::int64_t score = 0;
    int reached = 0;  ///< a level of the campaign, or a wave
    Difficulty difficulty = Difficulty::Normal;
    std::uint64_t seed = 0;
    std::string date;
    Marks marks;

    friend bool operator==(const Run&, const Run&) = default;
};

struct Scores {
    static constexpr std::size_t places = 10;

    std::array<std::vector<Run>, 4> tables;  ///< by Mode, the best first

    void add(Mode mode, const Run& run);
    void merge(const Scores& other);

    /// From 1; nothing if it is not in the table.
    std::optional<int> place_of(Mode mode, std::uint64_t id) const;
};

void read_fields(Table& file, Campaign& campaign);
void read_fields(Table& file, Scores& scores);
std::string text_of(const Campaign& campaign);
std::string text_of(const Scores& scores);

}  // namespace toroids
