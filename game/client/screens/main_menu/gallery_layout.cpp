#include "client/screens/main_menu/gallery_layout.hpp"

#include "toroids/ai/core/names.hpp"
#include "toroids/ai/core/text.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr std::size_t gallery_rows_per_page = 12;
// The rest are in menu units.
constexpr float gallery_margin = 32;
constexpr float gallery_buttons_left = 420;
constexpr float gallery_buttons_right = min_ui_size.x - gallery_margin;
constexpr float gallery_top = 110;
constexpr float gallery_row_pitch = 45;
constexpr float gallery_button_height = 35;
constexpr float gallery_button_gap = 8;

// A menu is laid out with no font at hand, so this allows a generous width for each character.
float trial_button_width(const std::string& name) {
    constexpr float character_width = 13.5f;
    constexpr float padding = 44;
    return std::min(padding + character_width * static_cast<float>(ai::count_characters(name)),
                    gallery_buttons_right - gallery_buttons_left);
}

// Returns the rows of one technique. The buttons flow onto a new row when one is full.
std::vector<GalleryRow> rows_of_technique(std::span<const SharedLevelContent> trials) {
    const std::string& technique = trials.front()->level.technique;
    std::vector<GalleryRow> rows;
    float left = gallery_buttons_right;
    for (const SharedLevelContent& trial : trials) {
        const float width = trial_button_width(trial->level.name);
        if (left + width > gallery_buttons_right) {
            rows.push_back({technique.empty() ? "Other" : technique});
            left = gallery_buttons_left;
        }
        rows.back().buttons.push_back({trial, left, width});
        left += width + gallery_button_gap;
    }
    return rows;
}

}  // namespace

std::vector<GalleryPage> lay_out_gallery(std::vector<SharedLevelContent> trials) {
    const auto sort_key = [](const SharedLevelContent& trial) {
        return std::pair(trial->level.technique.empty(), ai::fold_case(trial->level.technique));
    };
    std::ranges::stable_sort(trials, {}, sort_key);
    std::vector<GalleryPage> pages(1);
    for (auto first = trials.begin(); first != trials.end();) {
        const auto last = std::ranges::upper_bound(trials, sort_key(*first), {}, sort_key);
        const std::vector<GalleryRow> rows = rows_of_technique({first, last});
        // A technique is split between pages only if it has more rows than a page holds.
        if (!pages.back().empty() && pages.back().size() + rows.size() > gallery_rows_per_page)
            pages.emplace_back();
        for (const GalleryRow& row : rows) {
            if (pages.back().size() == gallery_rows_per_page) pages.emplace_back();
            pages.back().push_back(row);
        }
        first = last;
    }
    return pages;
}

void add_gallery_page(Menu& menu, const GalleryPage& page,
                      const std::function<void(const SharedLevelContent&)>& on_choose) {
    constexpr float heading_height = 15;
    bool is_shaded = false;  // Every other technique is on a faint band.
    for (std::size_t i = 0; i < page.size(); ++i) {
        const float top = gallery_top + gallery_row_pitch * static_cast<float>(i);
        if (i == 0 || page[i].technique != page[i - 1].technique) {
            menu.texts.push_back(
                {{gallery_margin, top + (gallery_button_height - heading_height) / 2},
                 page[i].technique,
                 {heading_height, palette::gold},
                 gallery_buttons_left - gallery_margin - gallery_button_gap});
            is_shaded = !is_shaded;
        }
        if (is_shaded)
            menu.rectangles.push_back(
                {box_at({gallery_margin / 2, top - (gallery_row_pitch - gallery_button_height) / 2},
                        {min_ui_size.x - gallery_margin, gallery_row_pitch}),
                 palette::dim_text, 0.09f});
        for (const GalleryRow::TrialButton& button : page[i].buttons)
            menu.items.push_back(
                {.style = MenuItem::MenuItemStyle::Button,
                 .box = box_at({button.left, top}, {button.width, gallery_button_height}),
                 .label = button.trial->level.name,
                 .on_choose = [on_choose, trial = button.trial] { on_choose(trial); },
                 .help = button.trial->level.about,
                 .is_previewed = true});
    }
}

}  // namespace toroids
