cmake_minimum_required(VERSION 3.13)
project(consumer C)

find_package(tukor 0.1 REQUIRED)
add_executable(consumer main.c)
target_link_libraries(consumer PRIVATE tukor::tukor)
