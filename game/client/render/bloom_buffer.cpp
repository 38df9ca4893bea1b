#include "client/render/bloom_buffer.hpp"

namespace toroids {
namespace {

constexpr float longest_side_cells = 320;
// Light just off the screen still spills onto it, so the map has a border as wide as the blur.
constexpr int border_cells = 4;

std::size_t size_of(int count) { return static_cast<std::size_t>(count); }

// Smooth noise that tiles: it has the same value at 0 and 1 on both axes.
float haze_density(Vec2 at, std::uint64_t seed) {
    constexpr int waves = 9;
    Random random{seed};
    float sum = 0;
    for (int i = 0; i < waves; ++i) {
        const Vec2 turns{std::round(random.between(-4, 4)), std::round(random.between(-3, 3))};
        sum += std::sin(dot(turns, at) * ai::full_turn.radians + random.angle().radians) /
               (1 + length(turns));
    }
    const float density = std::clamp(0.35f + 0.55f * sum, 0.0f, 1.4f);
    return density * density;
}

}  // namespace

void BloomBuffer::begin(SDL_Renderer* renderer, const Viewport& area, const BackgroundHaze& haze) {
    const Vec2 pixels = area.pixels();
    corner_ = area.corner;
    cells_per_pixel_ = longest_side_cells / std::max(pixels.x, pixels.y);
    const int columns =
        2 * border_cells + std::max(1, static_cast<int>(std::lround(pixels.x * cells_per_pixel_)));
    const int rows =
        2 * border_cells + std::max(1, static_cast<int>(std::lround(pixels.y * cells_per_pixel_)));
    if (columns != columns_ || rows != rows_ || haze != painted_haze_) {
        columns_ = columns;
        rows_ = rows;
        painted_haze_ = haze;
        texture_ =
            own(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STREAMING,
                                  columns - 2 * border_cells, rows - 2 * border_cells),
                "make a texture");
        SDL_SetTextureScaleMode(texture_.get(), SDL_ScaleModeLinear);
        SDL_SetTextureBlendMode(texture_.get(), SDL_BLENDMODE_NONE);
        paint_haze();
    }
    light_.assign(size_of(columns_ * rows_), {});
}

void BloomBuffer::paint_haze() {
    haze_.clear();
    const Vec2 inside{static_cast<float>(columns_ - 2 * border_cells),
                      static_cast<float>(rows_ - 2 * border_cells)};
    for (int y = -border_cells; y < rows_ - border_cells; ++y) {
        for (int x = -border_cells; x < columns_ - border_cells; ++x) {
            const Vec2 at =
                Vec2{static_cast<float>(x) / inside.x, static_cast<float>(y) / inside.y} -
                painted_haze_.anchor;
            const Colour colour = rgb(clear_colour) +
                                  painted_haze_.colours[0] * haze_density(at, 11) +
                                  painted_haze_.colours[1] * haze_density(at, 5);
            haze_.push_back({colour.blue, colour.green, colour.red, 1});
        }
    }
}

void BloomBuffer::add(int x, int y, Colour light) {
    if (x < 0 || y < 0 || x >= columns_ || y >= rows_) return;
    BloomCell& cell = light_[size_of(y * columns_ + x)];
    cell[0] += light.blue;
    cell[1] += light.green;
    cell[2] += light.red;
}

void BloomBuffer::add_line(Vec2 from, Vec2 to, Colour light) {
    constexpr Vec2 first_centre{border_cells - 0.5f, border_cells - 0.5f};
    const float cells = length(to - from) * cells_per_pixel_;
    const int samples = 1 + static_cast<int>(cells);
    const Colour each = light * (cells / static_cast<float>(samples));
    for (int i = 0; i < samples; ++i) {
        const Vec2 at =
            (lerp(from, to, (static_cast<float>(i) + 0.5f) / static_cast<float>(samples)) -
             corner_) *
                cells_per_pixel_ +
            first_centre;
        // Each sample is spread bilinearly over four cells, or the glow would shimmer as a line
        // moves.
        const Vec2 cell{std::floor(at.x), std::floor(at.y)};
        const Vec2 part = at - cell;
        const int x = static_cast<int>(cell.x);
        const int y = static_cast<int>(cell.y);
        add(x, y, each * ((1 - part.x) * (1 - part.y)));
        add(x + 1, y, each * (part.x * (1 - part.y)));
        add(x, y + 1, each * ((1 - part.x) * part.y));
        add(x + 1, y + 1, each * (part.x * part.y));
    }
}

void BloomBuffer::add_point_light(Vec2 centre, float radius, Colour light) {
    const Vec2 at =
        (centre - corner_) * cells_per_pixel_ + Vec2{border_cells - 0.5f, border_cells - 0.5f};
    const float reach = std::max(1.5f, radius * cells_per_pixel_);
    const int right = std::min(columns_ - 1, static_cast<int>(at.x + reach));
    const int bottom = std::min(rows_ - 1, static_cast<int>(at.y + reach));
    for (int y = std::max(0, static_cast<int>(at.y - reach)); y <= bottom; ++y) {
        for (int x = std::max(0, static_cast<int>(at.x - reach)); x <= right; ++x) {
            const float left =
                1 - length(Vec2{static_cast<float>(x), static_cast<float>(y)} - at) / reach;
            if (left > 0) add(x, y, light * (left * left));
        }
    }
}

// A separable nine-tap kernel with a sharp peak and long tails, applied across and then down. Rows
// bleed into each other only within the border, which is never shown.
void BloomBuffer::blur() {
    const auto pass = [](const std::vector<BloomCell>& in, std::vector<BloomCell>& out,
                         std::size_t stride) {
        for (std::size_t i = border_cells * stride; i + border_cells * stride < in.size(); ++i) {
            BloomCell sum;
            for (std::size_t c = 0; c < sum.size(); ++c) {
                const auto pair = [&](std::size_t steps) {
                    return in[i - steps * stride][c] + in[i + steps * stride][c];
                };
                sum[c] = 0.25f * in[i][c] + 0.185f * pair(1) + 0.11f * pair(2) + 0.057f * pair(3) +
                         0.023f * pair(4);
            }
            out[i] = sum;
        }
    };
    scratch_.resize(light_.size());
    pass(light_, scratch_, 1);
    pass(scratch_, light_, size_of(columns_));
}

void BloomBuffer::draw_lit_parts(SDL_Renderer* renderer, const SDL_Rect& area) const {
    constexpr int tile = 6;  // cells
    constexpr float min_visible_light = 2.0f / 255;
    const int width = columns_ - 2 * border_cells;
    const int height = rows_ - 2 * border_cells;
    const auto is_lit = [&](int left, int top) {
        for (int y = top; y < std::min(top + tile, height); ++y) {
            for (int x = left; x < std::min(left + tile, width); ++x) {
                if (std::ranges::max(
                        light_[size_of((y + border_cells) * columns_ + x + border_cells)]) >
                    min_visible_light)
                    return true;
            }
        }
        return false;
    };
    for (int top = 0; top < height; top += tile) {
        for (int left = 0, right = 0; left < width; left = right + tile) {
            for (right = left; right < width && is_lit(right, top);)
                right = std::min(right + tile, width);
            if (right == left) continue;
            const int bottom = std::min(top + tile, height);
            const SDL_Rect cells{left, top, right - left, bottom - top};
            const SDL_Point corner{left * area.w / width, top * area.h / height};
            const SDL_Rect pixels{area.x + corner.x, area.y + corner.y,
                                  right * area.w / width - corner.x,
                                  bottom * area.h / height - corner.y};
            SDL_RenderCopy(renderer, texture_.get(), &cells, &pixels);
        }
    }
}

void BloomBuffer::draw(SDL_Renderer* renderer, const SDL_Rect& area, bool haze) {
    blur();
    constexpr BloomCell plain{rgb(clear_colour).blue, rgb(clear_colour).green,
                              rgb(clear_colour).red, 1};
    constexpr std::size_t channels = 4;
    pixels_.resize(light_.size());
    for (std::size_t i = 0; i < light_.size(); ++i) {
        const BloomCell& behind = haze ? haze_[i] : plain;
        std::array<std::int32_t, channels> levels{};
        for (std::size_t c = 0; c < channels; ++c) {
            // Light saturates softly, as film does, so a pile of explosions is not a flat white.
            levels[c] = static_cast<std::int32_t>(
                255.01f * (behind[c] + (1 - behind[c]) * light_[i][c] / (1 + light_[i][c])));
        }
        pixels_[i] =
            static_cast<std::uint32_t>(levels[0] | levels[1] << 8 | levels[2] << 16) | 0xff000000U;
    }
    SDL_UpdateTexture(texture_.get(), nullptr,
                      &pixels_[size_of(border_cells * columns_ + border_cells)],
                      columns_ * static_cast<int>(channels));
    if (haze) {
        SDL_RenderCopy(renderer, texture_.get(), nullptr, &area);
    } else {
        draw_lit_parts(renderer, area);
    }
}

}  // namespace toroids
