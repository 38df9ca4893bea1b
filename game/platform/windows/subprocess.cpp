#include "platform/subprocess.hpp"

#include <utility>

#include "platform/shell.hpp"
#include "platform/windows/child_process.hpp"
#include "platform/windows/overlapped_pipe.hpp"

namespace toroids::platform {
namespace {

// Looks in the current folder and then on the PATH, as cmd does. Only a true program is accepted:
// Windows would hand a batch file to cmd, which would take its arguments for commands.
std::filesystem::path find_program(const std::string& name) {
    constexpr DWORD longest_path = 1U << 15U;
    const std::wstring folders = L".;" + environment_variable(L"PATH");
    for (const char* extension : {".exe", ""}) {
        std::wstring found(longest_path, L'\0');
        found.resize(SearchPathW(folders.c_str(), to_utf16(name + extension).c_str(), nullptr,
                                 longest_path, found.data(), nullptr));
        if (found.empty()) continue;
        const std::filesystem::path program = found;
        if (is_same_path(program.extension(), ".exe") || is_same_path(program.extension(), ".com"))
            return program;
        throw std::system_error(std::make_error_code(std::errc::executable_format_error));
    }
    throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
}

// A program splits its own command line. By the C runtime's rules, backslashes are special only
// before a quote, where each pair stands for one.
std::string quoted_argument(const std::string& word) {
    if (!word.empty() && word.find_first_of(" \t\n\v\"*?") == std::string::npos) return word;
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char letter : word) {
        if (letter == '"') quoted.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        quoted += letter;
    }
    return quoted.append(backslashes, '\\') + '"';
}

std::wstring join_arguments(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) line += (line.empty() ? "" : " ") + quoted_argument(word);
    return to_utf16(line);
}

// A child shares the game's console. If there is none, it must not open one. Ctrl+C is for the game
// alone, so the child has its own group.
DWORD creation_flags() {
    return CREATE_NEW_PROCESS_GROUP | (GetConsoleCP() == 0 ? CREATE_NO_WINDOW : 0U);
}

// Windows has no signals. A process that crashes exits with the code of its exception.
std::string crash_description(DWORD status) {
    switch (status) {
        case STATUS_ACCESS_VIOLATION: return "Access violation";
        case STATUS_DLL_NOT_FOUND: return "A DLL that it needs is missing";
        case STATUS_ILLEGAL_INSTRUCTION: return "Illegal instruction";
        case STATUS_INTEGER_DIVIDE_BY_ZERO: return "Division by zero";
        case STATUS_STACK_BUFFER_OVERRUN: return "Aborted";
        case STATUS_STACK_OVERFLOW: return "Stack overflow";
        default: return "";
    }
}

}  // namespace

struct Subprocess::State {
    // The game keeps the child's end of `input` open, so a write never fails.
    OverlappedPipe input{OverlappedPipe::Direction::ToChild};
    OverlappedPipe output{OverlappedPipe::Direction::FromChild};
    ChildProcess program;
    std::string unwritten;
    bool is_closing = false;

    explicit State(const std::vector<std::string>& words)
        : program(find_program(words.front()), join_arguments(words),
                  {input.child_end(), output.child_end(), GetStdHandle(STD_ERROR_HANDLE)},
                  creation_flags()) {
        output.close_child_end();
    }

    void flush() {
        input.finish_transfer();
        if (!input.is_busy() && !unwritten.empty()) {
            input.start_write(std::exchange(unwritten, {}));
            input.finish_transfer();
        }
        if (is_closing && !input.is_busy()) input.close();
    }
};

// NOLINTNEXTLINE(performance-unnecessary-value-param): on POSIX the words are moved.
Subprocess::Subprocess(std::vector<std::string> words) : state_(std::make_unique<State>(words)) {}

Subprocess::~Subprocess() = default;

void Subprocess::write(std::string_view text) {
    state_->unwritten += text;
    state_->flush();
}

bool Subprocess::has_unwritten_input() const {
    state_->flush();
    return state_->input.is_busy();
}

void Subprocess::close_input() {
    state_->is_closing = true;
    state_->flush();
}

std::string Subprocess::read(std::chrono::milliseconds wait) {
    OverlappedPipe& output = state_->output;
    if (!output.is_closed() && !output.is_busy()) output.start_read();
    std::vector<HANDLE> events;
    for (const OverlappedPipe* pipe : {&output, &state_->input}) {
        if (pipe->is_busy()) events.push_back(pipe->transfer_event());
    }
    if (events.empty()) events.push_back(state_->program.handle());
    WaitForMultipleObjects(static_cast<DWORD>(events.size()), events.data(), FALSE,
                           static_cast<DWORD>(wait.count()));
    state_->flush();
    return output.finish_transfer().value_or("");
}

bool Subprocess::has_closed_output() const { return state_->output.is_closed(); }

std::optional<ProcessExit> Subprocess::exit() const {
    const std::optional<DWORD> status = state_->program.wait_for_exit(0);
    if (!status) return std::nullopt;
    return ProcessExit{static_cast<int>(*status), crash_description(*status)};
}

}  // namespace toroids::platform
