// The one stored hash. Every compiler, C library and processor must reach it.
//
// The scene has its own assets, so tuning does not change it. A change to the rules, the brains or
// the fields of the state does. Then store the new hash, and run `./run test ports`.
#include "brains/think.hpp"
#include "match/state_hash.hpp"
#include "support/catch.hpp"
#include "support/test_match.hpp"

using namespace toroids;

TEST_CASE("the pinned scene ends in the pinned hash") {
    const std::filesystem::path data = TOROIDS_TEST_DATA;
    const Assets assets = load_assets(data / "assets/1", vocabulary());
    const GameContent scene = read_level(read_toml(data / "pinned_scene.toml"), assets);
    test::TestMatch game(std::make_shared<const GameContent>(scene), {.seed = 1}, "ace");
    game.run(30);
    CHECK(game.world().now == to_ticks(30));
    CHECK(fmt::format("{:016x}", hash_of(game.match)) == "a3b9a74d6f7b51ba");
}
