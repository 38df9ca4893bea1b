// The contents of the overlays' side panel, as plain data: the long text about one ship, and then
// that about the match as a whole.
#pragma once

#include "view/frame.hpp"

namespace toroids {

struct Match;

struct SidePanelView {
    /// Identifies a section from one frame to the next.
    struct SectionKey {
        std::uint32_t subject = 0;
        ai::Layer layer{};

        friend auto operator<=>(const SectionKey&, const SectionKey&) = default;
    };

    struct PanelSection {
        SectionKey key;
        ai::Tone tone{};
        std::vector<std::string> lines;  ///< The first is the heading.
    };

    std::optional<std::uint32_t> ship;
    std::string title;
    Colour colour;
    std::vector<PanelSection> sections;
};

/// Whether `shape` is text about the match as a whole: a label that has detail lines and no
/// subject. It is shown only in the side panel, and its position means nothing.
bool is_match_note(const ai::DebugShape& shape);

/// Whether `intent` is the only layer that is on.
bool is_intent_alone(ai::Layers layers);

/// Returns the panel for the ship `picked`, or for a default ship if that one has no mind. With
/// `intent` alone there is no default. `frame` must have been composed from `match` with `layers`.
/// Returns nothing if there is nothing to show.
std::optional<SidePanelView> side_panel_of(const Match& match, const Frame& frame,
                                           ai::Layers layers, std::optional<std::uint32_t> picked);

/// Returns a panel that holds only the frame's match notes, if it has any.
std::optional<SidePanelView> match_notes_panel(const Frame& frame);

/// Returns the ship in `frame` that has a mind and follows `current` in order of age. After the
/// last comes none, and after none the first.
std::optional<std::uint32_t> next_ship_to_inspect(const Match& match, const Frame& frame,
                                                  std::optional<std::uint32_t> current);

/// Returns the nearest ship that has a mind, if its hull is within `reach` of `at`.
std::optional<std::uint32_t> ship_to_inspect_near(const Match& match, Point at, float reach);

}  // namespace toroids
