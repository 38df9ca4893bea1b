#include "platform/windows/child_process.hpp"

#include <vector>

namespace toroids::platform {
namespace {

UniqueHandle make_job() {
    UniqueHandle job(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    // The second flag ends a process that crashes, with no dialog for which the game would wait.
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    if (!job || !SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits,
                                         sizeof limits))
        throw std::system_error(last_error());
    return job;
}

// Returns null if there is no such handle.
UniqueHandle inheritable_copy(HANDLE handle) {
    HANDLE copy = nullptr;
    if (GetFileType(handle) != FILE_TYPE_UNKNOWN)
        DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, TRUE,
                        DUPLICATE_SAME_ACCESS);
    return UniqueHandle(copy);
}

}  // namespace

ChildProcess::ChildProcess(const std::filesystem::path& program, std::wstring command_line,
                           const std::array<HANDLE, 3>& streams, DWORD flags)
    : job_(make_job()) {
    const std::array copies{inheritable_copy(streams[0]), inheritable_copy(streams[1]),
                            inheritable_copy(streams[2])};
    std::vector<HANDLE> inherited;
    for (const UniqueHandle& copy : copies) {
        if (copy) inherited.push_back(copy.get());
    }

    constexpr DWORD attribute_count = 2;
    SIZE_T bytes = 0;
    InitializeProcThreadAttributeList(nullptr, attribute_count, 0, &bytes);
    std::vector<std::byte> attributes(bytes);
    STARTUPINFOEXW startup{
        .StartupInfo = {.cb = sizeof(STARTUPINFOEXW),
                        .dwFlags = STARTF_USESTDHANDLES,
                        .hStdInput = copies[0].get(),
                        .hStdOutput = copies[1].get(),
                        .hStdError = copies[2].get()},
        .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
    const auto set_attribute = [&](DWORD_PTR name, HANDLE* handles, std::size_t count) {
        return count == 0 || UpdateProcThreadAttribute(startup.lpAttributeList, 0, name,
                                                       static_cast<void*>(handles),
                                                       count * sizeof(HANDLE), nullptr, nullptr);
    };
    // The process is in the job from its first instruction, so nothing that it starts is outside.
    HANDLE job = job_.get();
    PROCESS_INFORMATION started{};
    const bool has_started =
        InitializeProcThreadAttributeList(startup.lpAttributeList, attribute_count, 0, &bytes) &&
        set_attribute(PROC_THREAD_ATTRIBUTE_JOB_LIST, &job, 1) &&
        set_attribute(PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited.data(), inherited.size()) &&
        CreateProcessW(program.c_str(), command_line.data(), nullptr, nullptr, !inherited.empty(),
                       flags | EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr, &startup.StartupInfo,
                       &started);
    const std::error_code error = last_error();
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    if (!has_started) throw std::system_error(error);
    CloseHandle(started.hThread);
    process_.reset(started.hProcess);
}

ChildProcess::~ChildProcess() {
    constexpr DWORD milliseconds_to_die = 1000;
    TerminateJobObject(job_.get(), 1);
    wait_for_exit(milliseconds_to_die);
}

std::optional<DWORD> ChildProcess::wait_for_exit(DWORD milliseconds) const {
    if (WaitForSingleObject(process_.get(), milliseconds) != WAIT_OBJECT_0) return std::nullopt;
    DWORD status = 1;
    GetExitCodeProcess(process_.get(), &status);
    return status;
}

}  // namespace toroids::platform
