#include "content/brains/intent_phrase.hpp"

#include <algorithm>

#include "content/toml/table_reader.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

constexpr std::size_t max_intent_length = 40;

bool is_vowel(char letter) { return std::string_view("aeiou").find(letter) != std::string::npos; }

// Whether the verb's last letter doubles before "ing", as in "run" and "patrol".
bool doubles_last_letter(std::string_view verb) {
    if (verb.size() < 3) return false;
    const char last = verb.back();
    const bool has_short_vowel =
        is_vowel(verb[verb.size() - 2]) && !is_vowel(verb[verb.size() - 3]);
    if (!has_short_vowel || std::string_view("bdglmnprt").find(last) == std::string::npos)
        return false;
    return last == 'l' || std::ranges::count_if(verb, is_vowel) == 1;
}

std::string present_participle(std::string verb) {
    const bool is_participle =
        verb.ends_with("ing") && std::any_of(verb.begin(), verb.end() - 3, is_vowel);
    if (is_participle || verb.empty() || verb.back() < 'a' || verb.back() > 'z') return verb;
    if (verb.ends_with("ie")) return verb.substr(0, verb.size() - 2) + "ying";
    if (verb.size() > 2 && verb.ends_with('e') && !verb.ends_with("ee")) {
        verb.pop_back();
    } else if (doubles_last_letter(verb)) {
        verb.push_back(verb.back());
    }
    return verb + "ing";
}

}  // namespace

IntentPhrase read_intent_phrase(TableReader& table, std::string default_text) {
    if (const TomlNode* text = table.find("intent"))
        return {text->single_line(max_intent_length), true};
    return {std::move(default_text)};
}

std::string name_as_words(std::string_view name) {
    std::string words = ai::fold_case(name);
    std::ranges::replace(words, '_', ' ');
    return words;
}

std::string name_as_activity(std::string_view name) {
    constexpr std::string_view conjunction = " and ";
    const std::string words = name_as_words(name);
    const std::size_t verb_end = std::min(words.find(' '), words.size());
    const std::string rest = words.substr(verb_end);
    return present_participle(words.substr(0, verb_end)) +
           (rest.starts_with(conjunction)
                ? std::string(conjunction) + name_as_activity(rest.substr(conjunction.size()))
                : rest);
}

}  // namespace toroids
