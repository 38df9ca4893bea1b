#include "history/history.hpp"

namespace toroids {
namespace {

constexpr int copy_period = 3 * ticks_a_second;
// Every copy is kept this near to the end, and to the present. Of the rest, the most crowded go.
constexpr Ticks kept_before_end{65 * ticks_a_second};
constexpr Ticks kept_around_now{5 * ticks_a_second};
constexpr std::size_t most_copies = 50;
constexpr Ticks timeline_length{20 * 60 * ticks_a_second};
// A copy and a timeline cost in proportion to the ships. Beyond this many, less of each is kept.
constexpr std::size_t usual_crowd = 80;
constexpr std::size_t fewest_copies = 4;
// And it does not replay more than this to reach a tick, which could stop the window for minutes.
constexpr Ticks longest_catch_up{2 * copy_period};

// How many times over the match has that many.
int crowding(const Match& match) {
    return static_cast<int>(std::max<std::size_t>(1, match.world.ships.size() / usual_crowd));
}

}  // namespace

History::History(std::shared_ptr<const Content> content, const Setup& setup, const Pilots& pilots,
                 Report& report)
    : moment_{start_match(std::move(content), setup, pilots, report)} {
    moment_.debrief.note(match(), report);
    timeline_.note(match(), happenings_in(match(), report));
    keep_copy();
}

Turn History::turn(Ticks tick) const {
    const auto edits = edits_.find(tick);
    return {edits != edits_.end() ? edits->second : std::vector<Edit>{},
            sticks_.at(static_cast<std::size_t>(tick.count))};
}

void History::advance(const Sticks& sticks, Report& report) {
    const bool is_new = is_live();
    if (is_new) {
        sticks_.push_back(sticks);
    } else {
        redo_edits();
    }
    play_turn(report);
    latest_ = happenings_in(match(), report);
    if (is_new) timeline_.note(match(), latest_);
    const int crowd = crowding(match());
    if (is_new && now().count % std::max(ticks_a_second, 60 * ticks_a_second / crowd) == 0)
        timeline_.forget_before(now() - Ticks{timeline_length.count / (crowd * (crowd + 3) / 4)} -
                                kept_around_now);
    if (is_live()) redo_edits();
    report.laps.end("history");
}

void History::seek(Ticks tick) {
    tick = std::clamp(tick, Ticks{}, end());
    const auto next_copy = copies_.upper_bound(tick);
    const Ticks from = std::max(std::prev(next_copy)->first, now() <= tick ? now() : Ticks{});
    if (crowding(match()) > 1 && tick - from > longest_catch_up && next_copy != copies_.end())
        tick = next_copy->first;
    if (tick == now()) return;
    play_from_copy(tick, tick < now());
    if (is_live()) redo_edits();
}

void History::undo() {
    edits_.erase(now());
    play_from_copy(now(), true);
    timeline_.forget_after(now());
    timeline_.note(match(), {});
}

void History::play_from_copy(Ticks tick, bool must_restore) {
    const auto& [copied, copy] = *std::prev(copies_.upper_bound(tick));
    if (must_restore || copied > now()) moment_ = copy;
    while (now() < tick) {
        Report unheard;
        redo_edits();
        play_turn(unheard);
    }
    latest_.clear();
}

void History::forget_future() {
    if (is_live()) return;
    sticks_.resize(static_cast<std::size_t>(now().count));
    edits_.erase(edits_.lower_bound(now()), edits_.end());
    copies_.erase(copies_.upper_bound(now()), copies_.end());
    timeline_.forget_after(now());
    timeline_.note(match(), {});
}

std::string History::edit(const Edit& edit, Report& report) {
    Match edited = match();
    std::string what = toroids::apply(edited, edit, report);
    forget_future();
    moment_.match = std::move(edited);
    edits_[now()].push_back(edit);

    std::vector<Happening> happenings = happenings_in(match(), report);
    happenings.push_back({.kind = Happening::Kind::Edit, .name = what, .at = now()});
    for (Happening& happening : happenings) happening.by_edit = true;
    timeline_.note(match(), happenings);
    return what;
}

void History::play_turn(Report& report) {
    std::array<Command, most_seats> commands;
    std::ranges::transform(sticks_.at(static_cast<std::size_t>(now().count)), commands.begin(),
                           &Stick::command);
    tick(moment_.match, commands, report);
    if (!moment_.ended) moment_.debrief.note(match(), report);
    if (!moment_.ended && match().world.progress.outcome) moment_.ended = now();
    if (now().count % copy_period == 0) keep_copy();
}

void History::redo_edits() {
    const auto edits = edits_.find(now());
    if (edits == edits_.end()) return;
    Report unheard;
    for (const Edit& edit : edits->second) toroids::apply(moment_.match, edit, unheard);
}

void History::keep_copy() {
    copies_.try_emplace(now(), moment_);
    const int crowd = crowding(match());
    if (copies_.size() <= std::max(fewest_copies, most_copies / static_cast<std::size_t>(crowd)))
        return;
    auto crowded = copies_.end();
    Ticks least_gap = end();
    for (auto copy = std::next(copies_.begin()); std::next(copy) != copies_.end(); ++copy) {
        const Ticks at = copy->first;
        const Ticks gap = std::next(copy)->first - std::prev(copy)->first;
        const bool is_kept =
            at >= end() - kept_before_end || std::max(at - now(), now() - at) <= kept_around_now;
        // In a crowd there is no room to keep those, so it is the oldest that goes.
        if (crowd > 1 ? crowded == copies_.end() && at != now() : !is_kept && gap < least_gap) {
            crowded = copy;
            least_gap = gap;
        }
    }
    if (crowded != copies_.end()) copies_.erase(crowded);
}

}  // namespace toroids
