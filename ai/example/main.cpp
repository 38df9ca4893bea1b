// Runs the four examples in turn.
#include <iostream>

#include "harbour.hpp"

int main() try {
    skipper_keeps_watch();
    skipper_plans_supper();
    fleet_sails_home();
    boats_hail();
} catch (const std::exception& error) {
    // Building an invalid definition throws, with a message that gives the reason.
    std::cerr << "harbour: " << error.what() << '\n';
    return 1;
}
