// The lab's panels, laid out with no window, and read as text.
#include "client/lab/panels.hpp"

#include "support/catch.hpp"
#include "support/process.hpp"
#include "support/recorded_match.hpp"

using namespace toroids;
using namespace toroids::test;

namespace {

class LabPanelTextReader : NonCopyable {  // NOLINT(cppcoreguidelines-special-member-functions)
public:
    explicit LabPanelTextReader(std::shared_ptr<const GameContent> level)
        : session(make_replay_header(std::move(level), 2), std::nullopt) {
        ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {1280, 720};
        io.Fonts->Build();
        io.ClipboardUserData = &text_;
        io.SetClipboardTextFn = [](void* text, const char* all) {
            *static_cast<std::string*>(text) = all;
        };
    }
    ~LabPanelTextReader() { ImGui::DestroyContext(); }

    void run(float seconds) {
        for (int i = to_ticks(seconds).count; i > 0; --i) session.tick({}, {});
    }

    void select(const std::string& type) {
        const auto& ships = session.match().world.ships;
        const auto ship = std::ranges::find(ships, *shipped_assets().ships.find(type), &Ship::type);
        REQUIRE(ship != ships.end());
        lab_state.selected = track_of(ship->id);
    }

    std::string read(void (*panel)(lab::LabPanelContext&)) {
        lab::LabPanelContext context{session, lab_state, panel_state_};
        text_.clear();
        ImGui::NewFrame();
        ImGui::SetNextWindowSize({900, 700});
        ImGui::Begin("panel");
        ImGui::LogToClipboard();
        panel(context);
        ImGui::LogFinish();
        ImGui::End();
        ImGui::Render();
        CHECK(context.commands.empty());
        return text_;
    }

    MatchSession session;
    LabState lab_state;

private:
    lab::LabPanelState panel_state_;
    std::string text_;
};

}  // namespace

TEST_CASE(
    "the lab explains a Hunter's plan, and shows the same text after seeking back to "
    "that tick") {
    LabPanelTextReader reader(shipped_level("trials/hunter"));
    reader.run(2);
    reader.select("hunter");
    const std::string earlier_text = reader.read(lab::why_tab);
    CHECK_THAT(earlier_text,
               has_text("Plan: ") && has_text("chosen") && has_text("unwanted (healthy)"));
    const std::string facts = reader.read(lab::facts_tab);
    CHECK_THAT(facts, has_text("enemy_distance") && has_text("hearing"));

    reader.run(3);
    CHECK(reader.read(lab::why_tab) != earlier_text);
    reader.session.seek({120});
    CHECK(reader.read(lab::why_tab) == earlier_text);
    CHECK(reader.read(lab::facts_tab) == facts);
    CHECK_THAT(reader.read(lab::profile_tab),
               has_text("minds") && has_text("nodes expanded a second"));
}

TEST_CASE("the lab shows each kind of decision maker") {
    using LabPanelTestCase =
        std::tuple<const char*, const char*, void (*)(lab::LabPanelContext&), const char*>;
    const auto [level, type, panel, expected] = GENERATE(values<LabPanelTestCase>(
        {{"trials/seam", "raider", lab::states_tab, "Ways out"},
         {"trials/dreadnought", "dreadnought", lab::why_tab, "running for"},
         {"trials/tender", "tender", lab::why_tab, "scores "},
         {"trials/pincer", "leader", lab::squad_tab, "Its leader's plan: "},
         {"trials/relay", "raider", lab::squad_tab, "Standing rules"},
         {"trials/barks", "raider", lab::radio_tab, "| said"}}));
    LabPanelTextReader reader(shipped_level(level));
    std::string text;
    for (int i = 0; i < 20 && text.find(expected) == std::string::npos; ++i) {
        reader.run(0.4f);
        reader.select(type);
        text = reader.read(panel);
    }
    CHECK_THAT(text, has_text(expected));
}

TEST_CASE("the Facts tab shows a squad's blackboard, with its leader's derived facts") {
    LabPanelTextReader reader(shipped_level("trials/pincer"));
    reader.run(2);
    reader.lab_state.selected = track_of(reader.session.match().squads.at(0).id);
    CHECK_THAT(reader.read(lab::facts_tab),
               has_text("What the squad knows") && has_text("size | 6") &&
                   has_text("knows_enemy | true") && has_text("together"));
}

TEST_CASE("format specifiers in a radio line are shown as plain text in the lab") {
    const std::string odd = "%s %n {} é日";
    LabPanelTextReader reader(
        level_from("objective = 'survive'\nplayer = { at = [9, 9] }\n"
                   "trigger = [{ name = 'go', after = 0.1, do = [{ bark = '" +
                   odd + "' }] }]"));
    reader.run(1);
    CHECK_THAT(reader.read(lab::why_tab) + reader.read(lab::radio_tab), has_text(odd));
}

TEST_CASE("every panel can show every track, living or dead") {
    LabPanelTextReader reader(shipped_level(
        GENERATE("campaign/07", "campaign/12", "trials/dreadnought", "trials/skirmish")));
    for (std::size_t round = 0; round < 1 + seeds(4).size(); ++round) {
        for (const auto& [id, track] : reader.session.history().timeline().tracks()) {
            reader.lab_state.selected = id;
            for (const auto panel :
                 {lab::why_tab, lab::states_tab, lab::facts_tab, lab::squad_tab, lab::radio_tab,
                  lab::breakpoints_tab, lab::timeline_panel, lab::arena_context_menu})
                REQUIRE_FALSE(reader.read(panel).empty());
        }
        reader.run(7);
    }
}
