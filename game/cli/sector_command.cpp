// `toroids sector`: prints one generated sector as a level file.
#include "cli/commands.hpp"
#include "cli/mods/mod_loader.hpp"
#include "cli/output_file.hpp"
#include "expedition/sample_sectors.hpp"
#include "expedition/sector_generator.hpp"

namespace toroids {

ExitStatus run_sector_command(const CliOptions& options) {
    ContentLoader loader = ContentLoader::for_command(options);
    print_warnings(skipped_mod_warnings(loader.mods()));
    const ExpeditionDef& def = *loader.expedition();
    const Run run =
        sample_run_at_fight(def, loader.run_setup(options, options.seed.value_or(1), {}));
    print_result(generate_sector(def, run, current_sector(def, run)));
    return ExitStatus::Done;
}

}  // namespace toroids
