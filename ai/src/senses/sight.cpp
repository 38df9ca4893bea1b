#include "toroids/ai/senses/sight.hpp"

#include "toroids/ai/space/casts.hpp"

namespace toroids::ai {

Look look(const Torus& torus, Point eye, Angle facing, const Sight& sight, Point target,
          std::span<const Mover> blockers) {
    const auto judge = [&](Vec2 image) {
        const float distance = length(image);
        if (distance > sight.range) return Visibility::OutOfRange;
        if (distance > sight.all_round && !within_angle(image, facing, sight.half_angle)) {
            return Visibility::OutsideCone;
        }
        return cast_ray(torus, {eye, image}, blockers) ? Visibility::Blocked : Visibility::Seen;
    };

    const Vec2 nearest = torus.displacement(eye, target);
    Look best{judge(nearest), nearest};
    if (best.visibility == Visibility::Seen || best.visibility == Visibility::OutOfRange)
        return best;
    torus.for_each_image(nearest, Box::around({}, {}, sight.range), [&](Vec2 image) {
        if (image == nearest) return;
        const Visibility visibility = judge(image);
        const bool nearer = length_squared(image) < length_squared(best.offset);
        if (visibility > best.visibility || (visibility == best.visibility && nearer)) {
            best = {visibility, image};
        }
    });
    return best;
}

}  // namespace toroids::ai
