// The words with which the `intent` overlay says what a ship or a squad is doing.
#pragma once

#include <string>
#include <string_view>

namespace toroids {

class TableReader;

struct IntentPhrase {
    std::string text;  ///< Such as "taking cover". Empty if there is nothing to say.
    /// True if a file gave the text, and false if it was made from a name.
    bool is_authored = false;

    /// Whether this phrase is shown in place of `outer`, which belongs to an enclosing state, node
    /// or task. The innermost phrase wins, but a default one never replaces an authored one.
    bool overrides(const IntentPhrase& outer) const {
        return is_authored || (!text.empty() && !outer.is_authored);
    }
};

/// Reads the table's `intent`. Without that key, the phrase is `default_text`.
IntentPhrase read_intent_phrase(TableReader& table, std::string default_text);

/// Turns a name into lower-case words: "Focus_fire" becomes "focus fire".
std::string name_as_words(std::string_view name);
/// Turns a name that starts with a verb into a phrase: "take_cover" becomes "taking cover".
std::string name_as_activity(std::string_view name);

}  // namespace toroids
