// `toroids new`: writes a small working mod, from the files of templates/mod.
#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/mods/mod_names.hpp"
#include "cli/mods/mod_search.hpp"
#include "cli/output_file.hpp"
#include "client/saves/saved_file.hpp"
#include "platform/shell.hpp"

namespace toroids {
namespace {

namespace fs = std::filesystem;

std::string with_replaced(std::string text, std::string_view from, const std::string& to) {
    for (std::size_t at = text.find(from); at != std::string::npos;
         at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

void check_new_mod_folder(const fs::path& folder, const std::string& name) {
    constexpr std::size_t max_name_length = 60;
    if (folder.empty() || name.empty() || name.starts_with('.') || name != ai::printable(name) ||
        ai::count_characters(name) > max_name_length)
        throw UsageError("a mod's name is one line of 1 to 60 characters, and has no dot in front");
    std::error_code ignored;
    if (fs::exists(fs::symlink_status(folder, ignored)) &&
        !(fs::is_directory(folder, ignored) && fs::is_empty(folder, ignored)))
        throw std::runtime_error(folder.string() +
                                 " exists already, and is left as it is; choose another name");
}

}  // namespace

ExitStatus run_new_command(const CliOptions& options) {
    const fs::path folder = options.files.front();
    const std::string name = folder_name(folder);
    check_new_mod_folder(folder, name);
    const fs::path source = find_data_root() / "templates" / "mod";
    const std::vector<fs::path> files = toml_files(source);
    if (files.empty())
        throw std::runtime_error(source.string() + " is missing; install the game again");
    const auto fill_in = [&](const std::string& text) {
        return with_replaced(with_replaced(text, "MOD_WORD", word_for_mod(name)), "\"MOD_NAME\"",
                             toml_string(name));
    };
    for (const fs::path& file : files) {
        const fs::path target = folder / fill_in(file.lexically_relative(source).string());
        std::error_code error;
        fs::create_directories(target.parent_path(), error);
        if (error)
            throw std::runtime_error(
                fmt::format("cannot make {}: {}", target.parent_path().string(), error.message()));
        replace_file(target, fill_in(read_text(file)));
        print_result("wrote " + ai::printable(target.string()) + '\n');
    }
    print_result(fmt::format(
        "\nPlay it. The game takes up each file as you save it:\n"
        "  toroids play {1} --mod {0}\n"
        "Look for mistakes:\n"
        "  toroids check {0}\n"
        "To install it, put its folder in {2}\n",
        platform::shell_word(folder), platform::shell_word(folder / "levels" / "first.toml"),
        (platform::user_data_folder() / "mods").string()));
    return ExitStatus::Done;
}

}  // namespace toroids
