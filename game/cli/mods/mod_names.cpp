#include "cli/mods/mod_names.hpp"

#include <algorithm>

#include "content/media/font.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

// Returns the ASCII character that stands for `character`, or '_' if there is none.
char without_accent(char32_t character) {
    constexpr char32_t first_accented = 0xc0;
    constexpr std::string_view plain_letters =
        "aaaaaaaceeeeiiiidnooooo_ouuuuytsaaaaaaaceeeeiiiidnooooo_ouuuuyty"
        "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkk_lllllll"
        "lllnnnnnn___oooooooorrrrrrsssssssstttt__uuuuuuuuuuuuwwyyyzzzzzzs";
    if (character < 0x80) return static_cast<char>(character);
    const std::size_t index = character - first_accented;
    return index < plain_letters.size() ? plain_letters[index] : '_';
}

}  // namespace

std::string word_for_mod(const std::string& name) {
    std::string word;
    for (const char32_t character : decode_utf8(ai::fold_case(name))) {
        if (character >= 0x300 && character < 0x370) continue;  // an accent that follows its letter
        const char c = without_accent(character);
        if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9' && !word.empty())) {
            word += c;
        } else if (!word.empty() && word.back() != '_') {
            word += '_';
        }
    }
    if (word.ends_with('_')) word.pop_back();
    return word.empty() ? "my" : word;
}

std::string natural_sort_key(const std::string& name) {
    constexpr std::size_t digits = 20;
    std::string key;
    for (std::size_t i = 0; i < name.size();) {
        const std::size_t digit_count =
            std::min(name.find_first_not_of("0123456789", i), name.size()) - i;
        if (digit_count > 0) {
            key.append(digits - std::min(digits, digit_count), '0').append(name, i, digit_count);
        } else {
            key += name[i];
        }
        i += std::max<std::size_t>(digit_count, 1);
    }
    return ai::fold_case(key);
}

}  // namespace toroids
