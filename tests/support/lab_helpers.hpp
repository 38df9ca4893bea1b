// Helpers for tests that drive the lab in a GameClient.
#pragma once

#include "client/screens/playback/lab_screen.hpp"
#include "match/state_hash.hpp"
#include "support/catch.hpp"
#include "support/client_fixture.hpp"

namespace toroids::test {

inline void command_lab(const GameClient& client, const LabCommand& command) {
    REQUIRE(client.current<LabScreen>());
    client.current<LabScreen>()->execute(command);
}

inline std::uint64_t match_hash(const GameClient& client) {
    return hash_of(client.session().match());
}

inline void run_client(GameClient& client, float seconds, const Command& command = {}) {
    for (int i = to_ticks(seconds).count; i > 0; --i) client.tick({PlayerInput{command}});
}

}  // namespace toroids::test
