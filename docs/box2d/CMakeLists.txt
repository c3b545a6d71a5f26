cmake_minimum_required(VERSION 3.25)
project(Crates CXX)

find_package(Pipit REQUIRED)
find_package(box2d 2.4 REQUIRED)

pipit_add_game(crates)
target_link_libraries(crates PRIVATE box2d::box2d)
