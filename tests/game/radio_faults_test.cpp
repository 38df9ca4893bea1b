// Tests of the errors that `check` reports for an invalid rulebook, bark or music file.
#include "brains/think.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"
#include "support/test_match.hpp"

using namespace toroids;

namespace {

std::string fault_in(const std::string& text) {
    const test::TempFolder scratch;
    test::write_file(scratch / "mine.toml", text);
    try {
        check_file(read_toml(scratch / "mine.toml"), test::shipped_assets(), vocabulary());
    } catch (const ContentError& error) {
        const std::string message = error.what();
        return message.substr(message.find("mine.toml"));
    }
    return "no fault";
}

std::string bark(const std::string& topic, const std::string& when, const std::string& line) {
    return "[[bark]]\nconcept = '" + topic + "'\nwhen = '" + when + "'\nlines = ['" + line + "']\n";
}

std::string rule(const std::string& when, const std::string& more = "") {
    return "[[rule]]\nname = 'mine'\nwhen = '" + when + "'\n" + more;
}

void check_fault(const std::string& text, const std::string& place, const std::string& words) {
    CAPTURE(text);
    const std::string fault = fault_in(text);
    CHECK_THAT(fault, has_text("mine.toml:" + place + ":"));
    CHECK_THAT(fault, has_text(words));
}

}  // namespace

TEST_CASE(
    "a bark's unknown concept, fact, word or placeholder is reported, with the nearest match") {
    CHECK(fault_in(bark("hurt", "in_nebula and dry", "Lost in {sector}, {mate}.")) == "no fault");
    check_fault(bark("hurts", "dry", "Ow."), "2:11", "'hurt'");
    check_fault(bark("hurt", "dry and in_nebla", "Ow."), "3:17", "'in_nebula'");
    check_fault(bark("hurt", "speaker == rader", "Ow."), "3:20", "'raider'");
    check_fault(bark("hurt", "dry", "Ow, {sectr}."), "4:16", "'sector'");
    check_fault(bark("hurt", "dry", "Ow, {mate."), "4:15", "never closed");
    check_fault(bark("reply", "heard == only_ones", "No."), "3", "'only_one'");
    check_fault(bark("hurt", "?a dry", "Ow."), "3", "");
    check_fault(bark("hurt", "dry", "Ow?") + "name = 'mine'\nanswer = 'mate'", "5:8",
                "heard == mine");
    check_fault(bark("hurt", "dry", "Ow.") + "name = 'only_one'", "5:8", "conversations.toml:");
}

TEST_CASE("a bark that another always shadows is reported, with the location of each") {
    const std::string broad = bark("hurt", "dry and health < 50", "Ow.");
    const std::string narrow = bark("hurt", "dry and health < 20", "Ouch.");
    CHECK(fault_in(broad + narrow) == "no fault");
    check_fault(broad + "priority = 1\n" + narrow, "6:1", "always shadowed by the one at");
    CHECK_THAT(fault_in(broad + "priority = 1\n" + narrow), has_text("mine.toml:1,"));
    check_fault(broad + bark("hurt", "health < 50 and dry", "Ouch."), "5:1", "always shadowed");
    // The shadowing check includes the shipped barks.
    check_fault(bark("deflected", "crew", "Bounced."), "1:1", "crew.toml:");
}

TEST_CASE("a rule's unknown fact, action, variable or concept is reported") {
    CHECK(fault_in(rule("?a health < 15 and ?b near ?a", "do = ['cover ?b ?a']")) == "no fault");
    CHECK(fault_in("facts = ['mood == calm']\n" + rule("mood == calm", "add = 'mood == angry'")) ==
          "no fault");
    check_fault(rule("?a helth < 15"), "3:12", "'health'");
    check_fault(rule("?a idle", "do = ['give_rely ?a']"), "4", "'give_relay'");
    check_fault(rule("?a idle", "do = ['cover ?a ?b']"), "4", "?b");
    check_fault(rule("?a idle", "add = '?a brave'"), "4", "brave");
    check_fault(rule("?a idle", "bark = 'avenj'\nspeaker = '?a'"), "4:8", "'avenge'");
}

TEST_CASE("an invalid note in a music file is reported") {
    const auto score = [](const std::string& bar) {
        return "tempo = 100\nscale = [0, 3, 7]\nchords = [0]\n[[layer]]\nbars = ['" + bar +
               "']\ninstrument = { voices = [{ wave = 'sine' }] }";
    };
    CHECK(fault_in(score("0+2 . -1")) == "no fault");
    check_fault(score("0 . C#"), "5:9", "'C#' is not a note");
}
