#include "client/screens/play/duel_report.hpp"

#include <fmt/format.h>

#include <array>

#include "client/render/hud/hud.hpp"
#include "client/screens/menu/menu_layout.hpp"
#include "match/match_edits.hpp"
#include "sim/modes/duel.hpp"
#include "view/compose_frame.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

// Returns text such as "PLAYER 2", or "ACE" for a seat that a bot flies.
std::string duellist_name(const Match& match, std::size_t seat) {
    const auto pilot = match.pilots[seat];
    if (!pilot) return fmt::format("PLAYER {}", seat + 1);
    const std::string name = to_upper_case(name_of(match.content->assets, *pilot));
    return match.pilots[0] == match.pilots[1] ? fmt::format("{} {}", name, seat + 1) : name;
}

constexpr std::array duel_row_titles{"",         "Ships left", "Kills", "Hull damage dealt",
                                     "Accuracy", "Rocks",      "Score"};

std::array<std::string, duel_row_titles.size()> duel_column(const Match& match, std::size_t seat) {
    const PlayerState& player = match.world.players[seat];
    const TeamStatistics& team =
        match.world.teams.at(index_of(match.content->level.start_of(seat).team));
    return {duellist_name(match, seat),
            std::to_string(player.lives),
            std::to_string(team.kills),
            std::to_string(team.damage),
            fmt::format("{}%", 100 * team.hits / std::max(1, team.shots)),
            std::to_string(team.rocks_destroyed),
            with_digit_groups(player.score)};
}

}  // namespace

void add_duel_report(Menu& menu, const Match& match) {
    static constexpr std::array reasons{"The last ship flying", "More ships left when time ran out",
                                        "Level on ships, but with more hull left",
                                        "Level on ships and hull, but did more damage",
                                        "Level in everything, so a coin was tossed"};
    static_assert(reasons.size() == duel_decider_names.size());
    const GameContent& content = *match.content;
    const PlayerSeat winner = *winning_seat(match.world, content.level);
    menu.heading = duellist_name(match, index_of(winner)) + " WINS";
    menu.colour = seat_colour(content, winner);
    menu.texts.push_back({{menu_centre_x, 124},
                          reasons.at(index_of(*match.world.duel->decided_by)),
                          {20, palette::text, TextAlign::Centre}});

    const auto row_top = [](std::size_t row) { return 226 + 58 * static_cast<float>(row); };
    for (std::size_t row = 1; row < duel_row_titles.size(); ++row)
        menu.texts.push_back({{menu_centre_x, row_top(row) + 2},
                              duel_row_titles.at(row),
                              {17, palette::dim_text, TextAlign::Centre}});
    for (std::size_t seat = 0; seat < match.world.players.size(); ++seat) {
        constexpr float width = 280;
        const float x = menu_centre_x + (seat == 0 ? -300.0f : 300.0f);
        const Colour colour = seat_colour(content, static_cast<PlayerSeat>(seat));
        const auto column = duel_column(match, seat);
        menu.rectangles.push_back(
            {box_at({x - width / 2, row_top(0) + 36}, {width, 2}), colour, 0.5f});
        for (std::size_t row = 0; row < column.size(); ++row)
            menu.texts.push_back({{x, row_top(row)},
                                  column.at(row),
                                  {21, row == 0 ? colour : palette::text, TextAlign::Centre},
                                  width});
    }
}

}  // namespace toroids
