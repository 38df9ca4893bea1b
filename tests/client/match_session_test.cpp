// The replay that a MatchSession records stays exact through rewinds, edits and reloads.
#include "client/screens/match_session.hpp"

#include "support/catch.hpp"
#include "support/recorded_match.hpp"

using namespace toroids;
using namespace toroids::test;

TEST_CASE("a run that is edited, reloaded and rewound at random replays exactly") {
    const std::string level =
        GENERATE("campaign/05", "campaign/07", "campaign/12", "trials/skirmish", "trials/relay");
    const auto first = shipped_level(level);
    const std::array versions{
        first, with_edited_file(*first, "brains/raider.toml", "speed = 0.45", "speed = 0.9")};
    const std::array commands{Command{.controls = {.turn = 1}, .fire = true}};
    for (const std::uint64_t seed : seeds(4)) {
        CAPTURE(level, seed);
        MatchSession session(make_replay_header(first, seed), MatchSession::LogAndReplayStreams{});
        Random random{seed};
        int edits_made = 0;
        for (int i = 0; i < 70; ++i) {
            if (random.below(6) == 0)
                session.seek(session.history().now() - Ticks{static_cast<int>(random.below(90))});
            if (random.below(20) == 0) session.reload(versions.at(random.below(2)));
            if (random.below(3) == 0) session.undo();
            if (random.below(10) == 0) session.resume_from_here();
            try {
                session.edit(random_edit(session.match(), random));
                ++edits_made;
            } catch (const EditError& error) {
                CHECK(std::string(error.what()).ends_with('.'));
            }
            for (std::size_t ticks = 6 * random.below(5); ticks > 0; --ticks)
                session.tick(commands, {});
        }
        CHECK(edits_made > 20);
        CHECK(replay_verify_error(session.take_replay().value()) == "none");
    }
}
