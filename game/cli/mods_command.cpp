// `toroids mods`: prints a line for every mod that the game has found, in stack order.
#include <fmt/format.h>

#include <iostream>

#include "cli/commands.hpp"
#include "cli/output_file.hpp"

namespace toroids {
namespace {

std::string_view state_name_of(const KnownMod& mod) {
    if (!mod.is_on) return "off";
    return mod.error.empty() ? "on" : "broken";
}

std::string title_of_mod(const ModDef& mod) {
    return mod.version.empty() ? mod.name : mod.name + ' ' + mod.version;
}

}  // namespace

ExitStatus run_mods_command(const CliOptions& options) {
    const ContentLoader loader = ContentLoader::for_command(options);
    std::size_t id_width = 0;
    std::size_t title_width = 0;
    for (const KnownMod& mod : loader.mods()) {
        id_width = std::max(id_width, ai::count_characters(mod.def.id));
        title_width = std::max(title_width, ai::count_characters(title_of_mod(mod.def)));
    }
    for (const KnownMod& mod : loader.mods())
        print_result(fmt::format("{:{}}  {:6}  {:{}}  {}\n", mod.def.id, id_width,
                                 state_name_of(mod), ai::printable(title_of_mod(mod.def)),
                                 title_width, ai::printable(mod.def.folder.string())));
    print_warnings(loader.assets().warnings);
    for (const KnownMod& mod : loader.mods()) {
        if (!mod.is_on && !mod.error.empty()) print_warnings({mod.error});
        for (const ModConflict& conflict : mod.conflicts) {
            if (conflict.winner == mod.def.id) print_warnings({conflict.message});
        }
    }
    if (std::ranges::count(loader.mods(), ModOrigin::DataFolder, &KnownMod::origin) == 0)
        std::cerr << "mods go in " << loader.mods_folder().string() << '\n';
    return ExitStatus::Done;
}

}  // namespace toroids
