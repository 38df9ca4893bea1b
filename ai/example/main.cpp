#include <iostream>

#include "harbour.hpp"

int main() try {
    skipper_keeps_watch();
    skipper_plans_supper();
    fleet_sails_home();
    boats_hail();
} catch (const std::exception& error) {
    // A definition that is unsound throws as it is built, and says why.
    std::cerr << "harbour: " << error.what() << '\n';
    return 1;
}
