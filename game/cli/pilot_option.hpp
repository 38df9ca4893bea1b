// Reads the values of --pilot and --partner. This is the only place that makes a PilotCommand, so
// no level, mod or replay can start a program.
#pragma once

#include "cli/content_loader.hpp"
#include "pilots/outside_pilots.hpp"

namespace toroids {

/// Sets one seat from `text`: a pilot's name, a brain's file, or "exec:COMMAND". A file is added to
/// the loader's assets, so load the level afterwards. Throws ContentError, or UsageError.
void choose_pilot(ChosenPilots& pilots, std::size_t seat, const std::string& text,
                  const CliOptions& options, ContentLoader& loader);

/// Sets the first seat from --pilot and the second from --partner, where they are given.
ChosenPilots choose_pilots(const CliOptions& options, ContentLoader& loader);

}  // namespace toroids
