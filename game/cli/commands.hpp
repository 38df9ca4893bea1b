// What each command does. They throw UsageError, ContentError, or another error with a message.
#pragma once

#include "cli/cli_options.hpp"
#include "cli/content_loader.hpp"
#include "client/screens/game_client.hpp"

namespace toroids {

/// `toroids`, `toroids play`, and `toroids replay` in a window.
ExitStatus play(const CliOptions& options);
ExitStatus simulate(const CliOptions& options);
ExitStatus check(const CliOptions& options);
ExitStatus list_levels(const CliOptions& options);
ExitStatus plan(const CliOptions& options);
ExitStatus inspect_replay(const CliOptions& options);

Replay replay_for(const CliOptions& options);

/// What play() hands to the shell.
GameConfig programme_for(const CliOptions& options, ContentLoader& library, const SaveStore& store);

}  // namespace toroids
