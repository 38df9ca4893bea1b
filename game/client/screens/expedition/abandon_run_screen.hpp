// Asks before a new Expedition takes the place of the saved one.
#pragma once

#include "client/screens/menu/menu_screen.hpp"

namespace toroids {

class AbandonRunScreen final : public MenuScreen {
public:
    AbandonRunScreen(ClientContext& context, RunRecord saved, MenuCallback start_new_run)
        : MenuScreen(context), saved_(std::move(saved)), start_new_run_(std::move(start_new_run)) {}

    Menu menu() override;
    std::string caption_label() const override { return "abandon"; }
    /// The new run was set up with definitions that are gone.
    void on_content_replaced() override { close(); }

private:
    RunRecord saved_;
    MenuCallback start_new_run_;
};

}  // namespace toroids
