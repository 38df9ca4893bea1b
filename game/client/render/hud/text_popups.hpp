// Text that floats up from where something happened: a score, a bonus, a pickup's name.
#pragma once

#include <vector>

#include "client/render/camera.hpp"
#include "client/render/painter.hpp"

namespace toroids {

class TextPopups {
public:
    void tick(const Frame& frame);
    void draw(const Painter& painter, const Camera& camera) const;

private:
    struct TextPopup {
        Point at;
        Colour colour;
        float size = 0;
        std::string text;
        float age = 0;  ///< seconds
    };

    bool merge_score(const Space& space, const TextPopup& popup);
    void add(const Space& space, TextPopup popup);

    std::vector<TextPopup> popups_;
};

}  // namespace toroids
