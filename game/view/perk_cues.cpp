#include "view/perk_cues.hpp"

#include <ranges>

#include "view/compose_frame.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

struct PerkCue {
    std::string_view sound;
    float ring_radius = 0;
    std::string_view caption;
};

// Indexed by event::PerkUsed::Kind.
constexpr auto perk_cues = std::to_array<PerkCue>({
    {"dash", 90},
    {"cloak"},
    {"missile"},
    {"rally", 120},
    {"false_sighting", 150, "FALSE SIGHTING"},
    {"turncoat", 150, "TURNED"},
    {"turncoat", 320, "ORDERS FORGED"},
});
static_assert(perk_cues.size() == perk_use_names.size());

void add_cue(const Match& match, const event::PerkUsed& use, Frame& frame) {
    // Text fades near a ship, so the caption starts clear of it.
    constexpr Vec2 caption_offset{0, -110};
    const PerkCue& cue = perk_cues.at(index_of(use.kind));
    const Colour colour =
        cue.caption.empty() ? ship_colour(*match.content, use.ship) : palette::mind;
    if (const auto sound = match.content->assets.sounds.find(cue.sound))
        frame.sounds.push_back({*sound});
    if (cue.ring_radius > 0)
        frame.effects.push_back({VisualEffect::Kind::Ring, use.at, {}, colour, cue.ring_radius});
    std::string caption(cue.caption);
    if (use.kind == event::PerkUsed::Kind::Formation)
        caption = to_upper_case(drone_formation_names.at(
            index_of(match.world.players[index_of(*use.ship.seat)].formation)));
    if (!caption.empty())
        frame.effects.push_back({.kind = VisualEffect::Kind::Caption,
                                 .at = match.world.space.moved(use.at, caption_offset),
                                 .colour = colour,
                                 .size = 22,
                                 .text = std::move(caption)});
}

// A false sighting is drawn as a faint copy of the ship. Its id is above that of any real ship, as
// a frame's ships are sorted by id.
void add_false_sighting(const GameContent& content, const Ship& ship, Frame& frame) {
    frame.ships.push_back({.motion = {ship.perks.false_sighting->first, {}, ship.body.angle},
                           .id = UINT32_MAX - static_cast<std::uint32_t>(ship.id),
                           .type = ship.type,
                           .colour = palette::mind * 0.6f,
                           .health = content.assets.ships[ship.type].hull.health});
}

// A late build fills the arena with its own shots. They dim as they multiply, so that enemies'
// shots stay the brightest things in it.
void dim_friendly_shots(Frame& frame) {
    constexpr float max_bright_shots = 40;
    constexpr float min_brightness = 0.45f;
    const auto count =
        static_cast<float>(std::ranges::count(frame.shots, false, &ShotView::hostile));
    if (count <= max_bright_shots) return;
    const float brightness = std::max(min_brightness, std::sqrt(max_bright_shots / count));
    for (ShotView& shot : frame.shots) {
        if (!shot.hostile) shot.colour = shot.colour * brightness;
    }
}

}  // namespace

bool has_wiretap(const World& world) {
    return std::ranges::any_of(world.players, [](const PlayerState& player) {
        return player.upgraded_type->perks.wiretap > 0;
    });
}

void add_perk_cues(const Match& match, const TickReport& report, Frame& frame) {
    const World& world = match.world;
    if (world.players.empty()) return;
    for (const Event& event : report.events) {
        if (const auto* use = std::get_if<event::PerkUsed>(&event)) add_cue(match, *use, frame);
    }
    for (const Ship& ship : std::views::reverse(world.ships)) {
        if (ship.perks.false_sighting) add_false_sighting(*match.content, ship, frame);
    }
    dim_friendly_shots(frame);
}

}  // namespace toroids
