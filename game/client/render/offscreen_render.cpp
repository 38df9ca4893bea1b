#include "client/render/offscreen_render.hpp"

#include <stb_image_write.h>

namespace toroids {

RgbImage render_offscreen(int width, int height, const Font& font,
                          const std::function<void(Canvas&)>& draw) {
    const auto surface =
        own(SDL_CreateRGBSurfaceWithFormat(0, 2 * width, 2 * height, 32, SDL_PIXELFORMAT_XRGB8888),
            "make a surface");
    const auto renderer = own(SDL_CreateSoftwareRenderer(surface.get()), "make a renderer");
    Canvas canvas(renderer.get(), font);
    draw(canvas);
    canvas.finish();

    const std::size_t pitch = static_cast<std::size_t>(width) * 6;
    std::vector<std::uint8_t> large(pitch * 2 * static_cast<std::size_t>(height));
    SDL_RenderReadPixels(renderer.get(), nullptr, SDL_PIXELFORMAT_RGB24, large.data(),
                         static_cast<int>(pitch));
    RgbImage image{width, height};
    for (std::size_t row = 0; row < large.size(); row += 2 * pitch) {
        for (std::size_t pixel = row; pixel < row + pitch; pixel += 6) {
            for (std::size_t i = pixel; i < pixel + 3; ++i) {
                image.rgb.push_back(static_cast<std::uint8_t>(
                    (large[i] + large[i + 3] + large[i + pitch] + large[i + pitch + 3]) / 4));
            }
        }
    }
    return image;
}

std::string encode_png(const RgbImage& image) {
    std::string bytes;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data),
                                              static_cast<std::size_t>(size));
    };
    stbi_write_png_to_func(append, &bytes, image.width, image.height, 3, image.rgb.data(),
                           image.width * 3);
    return bytes;
}

}  // namespace toroids
