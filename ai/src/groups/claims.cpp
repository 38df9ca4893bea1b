#include "toroids/ai/groups/claims.hpp"

#include <tuple>

#include "toroids/ai/core/small_vector.hpp"

namespace toroids::ai {
namespace {

using GateQueue = std::span<Claims::Claim>;

// An agent fewer than this many cells from the gate counts as occupying it.
constexpr int gate_depth_cells = 3;

// `queue` holds one gate's claims, nearest first.
Claims::Flow choose_flow(GateQueue queue, const Claims::Flow* previous, float cell_size,
                         Ticks time_slice, Ticks now) {
    const ClaimRequest& nearest = queue.front().request;
    if (!previous) return {nearest.side, nearest.crossing, now};
    bool in_use = false;
    bool occupied = false;
    std::optional<Crossing> oncoming;
    for (const auto& [request, signal] : queue) {
        if (request.crossing != previous->crossing) {
            oncoming = request.crossing;
            continue;
        }
        in_use = true;
        occupied = occupied ||
                   (request.distance && cell_at(*request.distance, cell_size) < gate_depth_cells);
    }
    const bool yields = oncoming && (!in_use || (now - previous->since >= time_slice && !occupied));
    return yields ? Claims::Flow{nearest.side, *oncoming, now} : *previous;
}

void assign_signals(GateQueue queue, Crossing flow, bool closing, float cell_size) {
    std::optional<int> taken;
    for (auto& [request, signal] : queue) {
        // An agent that is already through keeps going, to get out of the way.
        const bool through = request.distance && *request.distance < 0;
        if (request.crossing != flow) {
            signal = through ? Signal::Go : Signal::GiveWay;
        } else if (closing && request.distance &&
                   cell_at(*request.distance, cell_size) >= gate_depth_cells) {
            signal = Signal::GiveWay;
        } else if (request.distance) {
            const int cell = cell_at(*request.distance, cell_size);
            const bool blocked = taken && *taken >= cell - 1;
            signal = blocked && !through && !request.leads ? Signal::Wait : Signal::Go;
            taken = cell;
        }
    }
}

}  // namespace

void Claims::settle(std::span<const ClaimRequest> requests, float cell_size, Ticks time_slice,
                    Ticks now) {
    claims.clear();
    for (const ClaimRequest& request : requests) claims.push_back({request});
    std::ranges::sort(claims, {}, [](const Claim& claim) {
        const ClaimRequest& r = claim.request;
        return std::tuple(r.side, r.crossing.gate, !r.distance, r.distance, r.agent);
    });

    SmallVector<Flow, 16> settled;
    for (auto first = claims.begin(); first != claims.end();) {
        const auto is_here = [&](const auto& other) {
            return other.side == first->request.side &&
                   other.crossing.gate == first->request.crossing.gate;
        };
        const auto end = std::ranges::find_if_not(first, claims.end(), is_here, &Claim::request);
        const auto previous = std::ranges::find_if(flows, is_here);
        settled.push_back(choose_flow({first, end}, previous != flows.end() ? &*previous : nullptr,
                                      cell_size, time_slice, now));
        const Flow& flow = settled.back();
        const bool closing =
            now - flow.since >= time_slice && std::any_of(first, end, [&](const Claim& c) {
                return c.request.crossing != flow.crossing;
            });
        assign_signals({first, end}, flow.crossing, closing, cell_size);
        first = end;
    }
    flows.assign(settled.begin(), settled.end());
}

Signal Claims::signal(std::uint32_t agent) const {
    const auto found =
        std::ranges::find(claims, agent, [](const Claim& claim) { return claim.request.agent; });
    return found != claims.end() ? found->signal : Signal::Go;
}

}  // namespace toroids::ai
