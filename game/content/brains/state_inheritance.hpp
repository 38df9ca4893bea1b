// How a brain or a doctrine that `extends` another gets its state machine.
//
// The file's `[global]` and `[[state]]` tables are merged, by name, into those that it inherits,
// unless they make a whole machine by themselves, which then replaces the inherited one. The file
// may choose with `merge_states`.
//
// The merge is done on the TOML nodes. Each node keeps its source location, so an error names the
// file and the line in which the faulty part was written.
#pragma once

#include <memory>

#include "content/brains/vocabulary.hpp"
#include "content/toml/table_reader.hpp"

namespace toroids {

/// Runs `read` on a table that holds the file's final `global` and `state`, and returns that table,
/// for the files that extend this one. `inherited` is the parent's table, or null with no parent.
/// `read` may be run twice, and is not run for a file that leaves the inherited states unchanged.
std::shared_ptr<const TomlNode> read_state_tables(TableReader& file,
                                                  const std::shared_ptr<const TomlNode>& inherited,
                                                  const BrainVocabulary& vocabulary,
                                                  const TableReader::TableReadCallback& read);

/// Warns, at the `extends` of `file`, if its final `tables` lack one of the inherited states.
void warn_of_lost_states(const TomlNode& file, const TomlNode& tables, const TomlNode& inherited);

}  // namespace toroids
