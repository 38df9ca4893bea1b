// Tests of the errors that `check` reports for an invalid rulebook, bark or music file.
#include "brains/think.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"
#include "support/test_match.hpp"

using namespace toroids;

namespace {

std::string check_file_error(const std::string& text) {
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

std::string bark_toml(const std::string& topic, const std::string& when, const std::string& line) {
    return "[[bark]]\nconcept = '" + topic + "'\nwhen = '" + when + "'\nlines = ['" + line + "']\n";
}

std::string rule_toml(const std::string& when, const std::string& more = "") {
    return "[[rule]]\nname = 'mine'\nwhen = '" + when + "'\n" + more;
}

void expect_error(const std::string& text, const std::string& location, const std::string& words) {
    CAPTURE(text);
    const std::string fault = check_file_error(text);
    CHECK_THAT(fault, has_text("mine.toml:" + location + ":"));
    CHECK_THAT(fault, has_text(words));
}

}  // namespace

TEST_CASE(
    "a bark's unknown concept, fact, word or placeholder is reported, with the nearest match") {
    CHECK(check_file_error(bark_toml("hurt", "in_nebula and dry", "Lost in {sector}, {mate}.")) ==
          "no fault");
    expect_error(bark_toml("hurts", "dry", "Ow."), "2:11", "'hurt'");
    expect_error(bark_toml("hurt", "dry and in_nebla", "Ow."), "3:17", "'in_nebula'");
    expect_error(bark_toml("hurt", "speaker == rader", "Ow."), "3:20", "'raider'");
    expect_error(bark_toml("hurt", "dry", "Ow, {sectr}."), "4:16", "'sector'");
    expect_error(bark_toml("hurt", "dry", "Ow, {mate."), "4:15", "never closed");
    expect_error(bark_toml("reply", "heard == only_ones", "No."), "3", "'only_one'");
    expect_error(bark_toml("hurt", "?a dry", "Ow."), "3", "");
    expect_error(bark_toml("hurt", "dry", "Ow?") + "name = 'mine'\nanswer = 'mate'", "5:8",
                 "heard == mine");
    expect_error(bark_toml("hurt", "dry", "Ow.") + "name = 'only_one'", "5:8",
                 "conversations.toml:");
}

TEST_CASE("a bark that another always shadows is reported, with the location of each") {
    const std::string broad = bark_toml("hurt", "dry and health < 50", "Ow.");
    const std::string narrow = bark_toml("hurt", "dry and health < 20", "Ouch.");
    CHECK(check_file_error(broad + narrow) == "no fault");
    expect_error(broad + "priority = 1\n" + narrow, "6:1", "always shadowed by the one at");
    CHECK_THAT(check_file_error(broad + "priority = 1\n" + narrow), has_text("mine.toml:1,"));
    expect_error(broad + bark_toml("hurt", "health < 50 and dry", "Ouch."), "5:1",
                 "always shadowed");
    // The shadowing check includes the shipped barks.
    expect_error(bark_toml("deflected", "crew", "Bounced."), "1:1", "crew.toml:");
}

TEST_CASE("a rule's unknown fact, action, variable or concept is reported") {
    CHECK(check_file_error(rule_toml("?a health < 15 and ?b near ?a", "do = ['cover ?b ?a']")) ==
          "no fault");
    CHECK(check_file_error("facts = ['mood == calm']\n" +
                           rule_toml("mood == calm", "add = 'mood == angry'")) == "no fault");
    expect_error(rule_toml("?a helth < 15"), "3:12", "'health'");
    expect_error(rule_toml("?a idle", "do = ['give_rely ?a']"), "4", "'give_relay'");
    expect_error(rule_toml("?a idle", "do = ['cover ?a ?b']"), "4", "?b");
    expect_error(rule_toml("?a idle", "add = '?a brave'"), "4", "brave");
    expect_error(rule_toml("?a idle", "bark = 'avenj'\nspeaker = '?a'"), "4:8", "'avenge'");
}

TEST_CASE("an invalid note in a music file is reported") {
    const auto music = [](const std::string& bar) {
        return "tempo = 100\nscale = [0, 3, 7]\nchords = [0]\n[[layer]]\nbars = ['" + bar +
               "']\ninstrument = { voices = [{ wave = 'sine' }] }";
    };
    CHECK(check_file_error(music("0+2 . -1")) == "no fault");
    expect_error(music("0 . C#"), "5:9", "'C#' is not a note");
}
