// What the player chooses to hear and read, and the menu that changes it. None of it reaches the
// match.
#pragma once

#include "screens/menu.hpp"
#include "view/soundtrack.hpp"

namespace toroids {

struct Preferences {
    Volumes volumes;
    bool captions = true;
};

Menu sound_menu(const Preferences& preferences);

/// One step up or down. With `wraps`, a step past full goes to silent.
void adjust(Preferences& preferences, Choice choice, int step, bool wraps);

}  // namespace toroids
