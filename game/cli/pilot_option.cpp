#include "cli/pilot_option.hpp"

#include "platform/shell.hpp"

namespace toroids {
namespace {

constexpr std::string_view program_prefix = "exec:";

PilotCommand read_pilot_command(const std::string& text, float timeout) try {
    std::vector<std::string> words = platform::split_command(text.substr(program_prefix.size()));
    if (words.empty())
        throw std::invalid_argument("there is no command; write one, as in " +
                                    platform::shell_examples().python_pilot);
    return {text, std::move(words), std::chrono::duration<float>(timeout)};
} catch (const std::invalid_argument& error) {
    throw UsageError("'" + text + "': " + error.what());
}

BrainId find_brain(const std::string& text, ContentLoader& loader) {
    const std::vector<std::string> names = loader.assets().pilot_names();
    if (ai::find_name(names, text)) return *loader.assets().brains.find(text);
    if (ai::fold_case(text).ends_with(".toml")) return loader.load_pilot(text);
    if (text.find_first_of("./\\ ") != std::string::npos)
        throw UsageError("'" + text + "' is neither a pilot's name nor a .toml file. To run a " +
                         "program, write 'exec:COMMAND', as in " +
                         platform::shell_examples().python_pilot);
    throw UsageError(ai::unknown_name("pilot", text, names));
}

}  // namespace

void choose_pilot(ChosenPilots& pilots, std::size_t seat, const std::string& text,
                  const CliOptions& options, ContentLoader& loader) {
    if (text.starts_with(program_prefix)) {
        pilots.programs.at(seat) = read_pilot_command(text, options.pilot_timeout);
        pilots.autopilots.at(seat) = ProgramPilot{};
    } else {
        pilots.autopilots.at(seat) = find_brain(text, loader);
        pilots.programs.at(seat).reset();
    }
}

ChosenPilots choose_pilots(const CliOptions& options, ContentLoader& loader) {
    ChosenPilots pilots;
    const auto choose = [&](std::size_t seat, const std::string& flag,
                            const std::optional<std::string>& text) {
        try {
            if (text) choose_pilot(pilots, seat, *text, options, loader);
        } catch (const UsageError& error) {
            throw UsageError(flag + ": " + error.what());
        }
    };
    choose(0, "--pilot", options.pilot);
    choose(1, "--partner", options.partner);
    return pilots;
}

}  // namespace toroids
