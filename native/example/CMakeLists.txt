cmake_minimum_required(VERSION 3.21)
project(cubetile_example LANGUAGES CXX)

find_package(cubetile REQUIRED)

add_executable(example example.cpp)
target_link_libraries(example PRIVATE cubetile::cubetile)
