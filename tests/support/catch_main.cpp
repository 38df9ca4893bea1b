#if __has_include(<catch2/catch_session.hpp>)
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include <iostream>

int main(int argc, char** argv) try {
    Catch::Session session;
    // "[#fsm_test]" picks the cases of fsm_test.cpp.
    session.configData().filenamesAsTags = true;
    return session.run(argc, argv);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
