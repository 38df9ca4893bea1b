// What each command does. They throw UsageError, ContentError, or another error with a message.
#pragma once

#include "app/library.hpp"
#include "app/options.hpp"
#include "screens/shell.hpp"

namespace toroids {

/// `toroids`, `toroids play`, and `toroids replay` in a window.
ExitStatus play(const Options& options);
ExitStatus simulate(const Options& options);
ExitStatus check(const Options& options);
ExitStatus list_levels(const Options& options);
ExitStatus plan(const Options& options);
ExitStatus inspect_replay(const Options& options);

Replay replay_for(const Options& options);

/// What play() hands to the shell.
Programme programme_for(const Options& options, Library& library, const Store& store);

}  // namespace toroids
