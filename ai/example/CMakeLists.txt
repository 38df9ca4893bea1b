# A project of its own, which needs nothing of Toroids but toroids::ai.
cmake_minimum_required(VERSION 3.21)
project(harbour LANGUAGES CXX)

set(TOROIDS_GIT "" CACHE STRING "A git URL to fetch Toroids from, if it is not installed")
if(TOROIDS_GIT)
  include(FetchContent)
  FetchContent_Declare(toroids GIT_REPOSITORY ${TOROIDS_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(toroids)
elseif(NOT TARGET toroids::ai)
  find_package(toroids 0.1 REQUIRED)
endif()

add_executable(harbour barks.cpp formation.cpp machine.cpp main.cpp plan.cpp)
target_link_libraries(harbour PRIVATE toroids::ai)
