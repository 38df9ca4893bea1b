// A pilot that is a shell script, for tests of outside programs.
#pragma once

#include "support/process.hpp"

namespace toroids::test {

/// Writes "pilot.sh" in `folder`. It appends every message to "messages" there, and runs `on_state`
/// for each state, with the message in $line. Returns the value for --pilot.
inline std::string write_pilot_script(const TempFolder& folder, const std::string& on_state,
                                      const std::string& before = "",
                                      const std::string& after = "") {
    write_file(folder / "pilot.sh", "cd \"${0%/*}\"\n" + before + R"(
while read -r line; do
    printf '%s\n' "$line" >>messages
    case $line in '{"type":"state"'*)
        )" + on_state + "\n    esac\ndone\n" +
                                        after);
    return "exec:sh '" + (folder / "pilot.sh").string() + "'";
}

}  // namespace toroids::test
