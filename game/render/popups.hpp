// Words that float up from where something happened: a score, a bonus, a pickup's name.
#pragma once

#include <vector>

#include "render/camera.hpp"
#include "render/pen.hpp"

namespace toroids {

class Popups {
public:
    void tick(const Frame& frame);
    void draw(const Pen& pen, const Camera& camera) const;

private:
    struct Popup {
        Point at;
        Colour colour;
        float size = 0;
        std::string text;
        float age = 0;  ///< seconds
    };

    bool add_to_score(const Torus& torus, const Popup& popup);
    void add(const Torus& torus, Popup popup);

    std::vector<Popup> popups_;
};

}  // namespace toroids
