// Names that are made from those of a mod, and the order in which names and versions sort.
#pragma once

#include <string>

namespace toroids {

/// Returns a word that can begin the name of a ship in a condition: "Guêpe Noire" gives
/// "guepe_noire".
std::string word_for_mod(const std::string& name);

/// Returns a key by which "b" sorts before "C", and "9" before "10".
std::string natural_sort_key(const std::string& name);

}  // namespace toroids
