#include "client/render/glyph_atlas.hpp"

#include <bit>
#include <utility>

#include <vector>

namespace toroids {
namespace {

float distance_to_strokes(Vec2 point, const std::vector<Polyline>& strokes) {
    float least = 1e9f;
    for (const Polyline& stroke : strokes) {
        for (std::size_t i = 1; i < stroke.size(); ++i) {
            const Vec2 span = stroke[i] - stroke[i - 1];
            const Vec2 offset = point - stroke[i - 1];
            const float t =
                std::clamp(dot(offset, span) / (length_squared(span) + 1e-6f), 0.0f, 1.0f);
            least = std::min(least, length(offset - span * t));
        }
    }
    return least;
}

// Removes the empty rows above and below the strokes. Without a GPU, they cost as much to draw.
GlyphImage without_empty_rows(GlyphImage image) {
    const auto is_inked = [](std::uint32_t pixel) { return pixel >> 24U != 0; };
    std::vector<std::uint32_t>& pixels = image.pixels;
    const auto first = std::ranges::find_if(pixels, is_inked);
    if (first == pixels.end()) return image;
    const auto last = std::find_if(pixels.rbegin(), pixels.rend(), is_inked).base() - 1;
    const std::ptrdiff_t top = (first - pixels.begin()) / image.width;
    const std::ptrdiff_t bottom = (last - pixels.begin()) / image.width + 1;
    return {image.offset + Vec2{0, static_cast<float>(top)},
            image.width,
            static_cast<int>(bottom - top),
            {pixels.begin() + top * image.width, pixels.begin() + bottom * image.width}};
}

}  // namespace

GlyphAtlas::GlyphAtlas(SDL_Renderer* renderer, const Font& font)
    : renderer_(renderer), font_(font) {}

SDL_Texture* GlyphAtlas::texture() {
    if (bottom_ > texture_rows_) {
        texture_rows_ = static_cast<int>(std::bit_ceil(static_cast<unsigned>(bottom_)));
        texture_ = own(SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_ARGB8888,
                                         SDL_TEXTUREACCESS_STATIC, side, texture_rows_),
                       "make a texture");
        SDL_SetTextureBlendMode(texture_.get(), SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(texture_.get(), SDL_ScaleModeNearest);
        first_dirty_row_ = 0;
    }
    if (const int top = std::exchange(first_dirty_row_, side); top < bottom_) {
        const SDL_Rect rows{0, top, side, bottom_ - top};
        SDL_UpdateTexture(texture_.get(), &rows, &pixels_[static_cast<std::size_t>(top) * side],
                          side * 4);
    }
    return texture_.get();
}

const GlyphAtlas::AtlasTile& GlyphAtlas::tile(char32_t character, int height) {
    const auto [entry, is_new] = tiles_.try_emplace({character, height});
    if (is_new)
        entry->second =
            add(without_empty_rows(rasterise(font_[character], static_cast<float>(height))));
    return entry->second;
}

void GlyphAtlas::clear_if_nearly_full() {
    if (bottom_ >= side * 3 / 4) clear();
}

void GlyphAtlas::clear() {
    tiles_.clear();
    next_ = {};
    bottom_ = 0;
}

GlyphAtlas::AtlasTile GlyphAtlas::add(const GlyphImage& image) {
    if (next_.x + image.width > side) next_ = {0, bottom_};
    if (next_.y + image.height > side) return {};
    const SDL_Rect source{next_.x, next_.y, image.width, image.height};
    next_.x += image.width;
    bottom_ = std::max(bottom_, next_.y + image.height);
    pixels_.resize(static_cast<std::size_t>(bottom_) * side);
    for (std::ptrdiff_t row = 0; row < image.height; ++row)
        std::copy_n(image.pixels.begin() + row * image.width, image.width,
                    pixels_.begin() + (source.y + row) * side + source.x);
    first_dirty_row_ = std::min(first_dirty_row_, source.y);
    return {source, image.offset};
}

GlyphImage rasterise(const Glyph& glyph, float height) {
    const float half_width = std::max(0.3f + height / 26, height / 17);
    const float pad = std::ceil(half_width + 1);
    // Room for accents above a capital, and descenders below the baseline.
    GlyphImage image{{-pad, -pad - std::ceil(height / 2)},
                     static_cast<int>(glyph.advance * height + 2 * pad),
                     static_cast<int>(2 * (height + pad))};

    std::vector<Polyline> strokes = glyph.strokes;
    for (Polyline& stroke : strokes) {
        for (Vec2& point : stroke)
            point = Vec2{std::round(point.x * height), std::round(point.y * height)} - image.offset;
    }
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const float cover = std::clamp(
                half_width + 0.5f -
                    distance_to_strokes({static_cast<float>(x), static_cast<float>(y)}, strokes),
                0.0f, 1.0f);
            image.pixels.push_back(static_cast<std::uint32_t>(255 * cover) << 24U | 0xffffffU);
        }
    }
    return image;
}

float pixel_advance(const Glyph& glyph, float height) {
    return std::round((glyph.advance - Font::tracking) * height) +
           std::max(2.0f, std::round(Font::tracking * height));
}

}  // namespace toroids
