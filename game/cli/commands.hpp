// The entry point of each subcommand. They throw UsageError, ContentError, or another exception
// with a message for the user.
#pragma once

#include "cli/cli_options.hpp"
#include "cli/content_loader.hpp"
#include "client/screens/game_client.hpp"

namespace toroids {

/// Runs the commands that open a window: `toroids`, `toroids play` and `toroids replay`.
ExitStatus run_play_command(const CliOptions& options);
ExitStatus run_sim_command(const CliOptions& options);
ExitStatus run_tournament_command(const CliOptions& options);
ExitStatus run_check_command(const CliOptions& options);
ExitStatus run_levels_command(const CliOptions& options);
ExitStatus run_mods_command(const CliOptions& options);
ExitStatus run_new_command(const CliOptions& options);
ExitStatus run_plan_command(const CliOptions& options);
ExitStatus run_sector_command(const CliOptions& options);
ExitStatus run_headless_replay_command(const CliOptions& options);

Replay load_requested_replay(const CliOptions& options);

/// Builds the config that run_play_command() passes to the GameClient.
GameConfig make_game_config(const CliOptions& options, ContentLoader& loader,
                            const SaveStore& store);

}  // namespace toroids
