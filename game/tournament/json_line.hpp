// The JSON that this layer's sources share.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace toroids::tournament {

using Json = nlohmann::ordered_json;

/// The line is all printable ASCII, so it cannot drive a terminal. Bytes that are not UTF-8 become
/// U+FFFD.
inline std::string json_line(const Json& json) {
    return json.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

}  // namespace toroids::tournament
