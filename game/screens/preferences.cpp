#include "screens/preferences.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "view/palette.hpp"

namespace toroids {

Menu sound_menu(const Preferences& preferences) {
    const auto slider = [](Choice choice, const char* name, int volume) {
        return MenuItem{choice, volume == 0 ? fmt::format("{}: OFF", name)
                                            : fmt::format("{}: {}", name, volume)};
    };
    return {"SOUND",
            palette::text,
            {"Left and right change a setting."},
            {slider(Choice::Effects, "EFFECTS", preferences.volumes.effects),
             slider(Choice::Voice, "VOICE", preferences.volumes.voice),
             slider(Choice::Music, "MUSIC", preferences.volumes.music),
             {Choice::Captions, preferences.captions ? "CAPTIONS: ON" : "CAPTIONS: OFF"},
             {Choice::Back, "BACK"}}};
}

void adjust(Preferences& preferences, Choice choice, int step, bool wraps) {
    const auto slide = [&](int& volume) {
        volume = wraps ? (volume + step) % (Volumes::full + 1)
                       : std::clamp(volume + step, 0, Volumes::full);
    };
    switch (choice) {
        case Choice::Effects: slide(preferences.volumes.effects); break;
        case Choice::Voice: slide(preferences.volumes.voice); break;
        case Choice::Music: slide(preferences.volumes.music); break;
        case Choice::Captions: preferences.captions = !preferences.captions; break;
        default: break;
    }
}

}  // namespace toroids
