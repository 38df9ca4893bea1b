# A project of its own, which needs nothing of Toroids but toroids::ai.
cmake_minimum_required(VERSION 3.21)
project(stealth LANGUAGES CXX)

if(NOT TARGET toroids::ai)
  find_package(toroids 0.1 REQUIRED)
endif()

add_executable(stealth
  body.cpp guard.cpp level.cpp main.cpp picture.cpp recorder.cpp svg.cpp thief.cpp)
target_link_libraries(stealth PRIVATE toroids::ai)
