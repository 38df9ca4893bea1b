# A project of its own, which needs nothing of Toroids but toroids::ai.
cmake_minimum_required(VERSION 3.21)
project(starter LANGUAGES CXX)

if(NOT TARGET toroids::ai)
  find_package(toroids 0.1 REQUIRED)
  find_package(nlohmann_json 3.10 REQUIRED)
endif()

add_executable(starter starter.cpp)
target_link_libraries(starter PRIVATE toroids::ai nlohmann_json::nlohmann_json)
