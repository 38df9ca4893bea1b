#include "platform/environment.hpp"

#include <SDL.h>

#include <ctime>
#include <iomanip>
#include <memory>
#include <sstream>

namespace toroids::platform {

std::filesystem::path executable_folder() {
    const std::unique_ptr<char, void (*)(void*)> folder(SDL_GetBasePath(), SDL_free);
    return folder ? folder.get() : "";
}

std::string local_date() {
    const std::time_t now = std::time(nullptr);
    std::ostringstream date;
    date << std::put_time(std::localtime(&now), "%Y-%m-%d");
    return date.str();
}

}  // namespace toroids::platform
