#include "content/conduct.hpp"

#include "content/assets.hpp"
#include "content/machine_reader.hpp"

namespace toroids {

Conduct read_conduct(Table& table, const Assets& assets, const Words& words, std::string_view key) {
    static const std::array<std::string, 5> calls{"alarm", "escort", "make_way", "help",
                                                  "open_fire"};
    Conduct conduct{.task = read_task(table, words, key)};
    if (const Node* call = table.find("call")) {
        conduct.call = {static_cast<Call::Kind>(call->choice("call", calls))};
        table.read("call_range", conduct.call->range, {1, 10000});
    }
    if (const Node* pose = table.find("pose"))
        conduct.pose = assets.art.poses.resolve(*pose, "pose");
    if (const Node* sound = table.find("sound"))
        conduct.sound = assets.sounds.resolve(*sound, "sound");
    table.read("commits", conduct.commits);
    conduct.bark = read_bark(table, assets);
    return conduct;
}

}  // namespace toroids
