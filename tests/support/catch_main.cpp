// The main() of the test programs, for either major version of Catch2.
#if __has_include(<catch2/catch_session.hpp>)
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include <iostream>

int main(int argc, char** argv) try {
    Catch::Session session;
    // File names become tags, so "[#fsm_test]" selects the cases of fsm_test.cpp.
    session.configData().filenamesAsTags = true;
    return session.run(argc, argv);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
