// The entry point of each subcommand. They throw UsageError, ContentError, or another exception
// with a message for the user.
#pragma once

#include "cli/cli_options.hpp"
#include "cli/content_loader.hpp"
#include "client/screens/game_client.hpp"

namespace toroids {

/// Runs the commands that open a window: `toroids`, `toroids play` and `toroids replay`.
ExitStatus play(const CliOptions& options);
ExitStatus simulate(const CliOptions& options);
ExitStatus check(const CliOptions& options);
ExitStatus list_levels(const CliOptions& options);
ExitStatus plan(const CliOptions& options);
ExitStatus inspect_replay(const CliOptions& options);

Replay replay_for(const CliOptions& options);

/// Builds the config that run_play_command() passes to the GameClient.
GameConfig programme_for(const CliOptions& options, ContentLoader& library, const SaveStore& store);

}  // namespace toroids
