# Finds a package on the machine, or else installs it from conda-forge.
macro(cubetile_find_or_install package conda)
  find_package(${package} CONFIG QUIET)
  if(NOT ${package}_FOUND)
    cubetile_conda_install(prefix ${conda} ${conda})
    find_package(${package} CONFIG QUIET PATHS "${prefix}")
  endif()
  if(NOT ${package}_FOUND)
    message(FATAL_ERROR "${package} is needed: install lib${conda}-dev, or micromamba to fetch it")
  endif()
endmacro()
cubetile_find_or_install(GTest gtest)
cubetile_find_or_install(benchmark benchmark)

add_library(test_support STATIC support/data.cpp support/samples.cpp)
target_link_libraries(test_support PUBLIC cubetile)
target_include_directories(test_support PUBLIC .)
cubetile_use_internals(test_support)
set_source_files_properties(support/data.cpp PROPERTIES
  COMPILE_DEFINITIONS CUBETILE_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

function(cubetile_test_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE test_support)
  cubetile_use_internals(${name})
endfunction()

# One program for each folder of core/: model_tests, layout_tests and so on.
add_custom_target(tests)
file(GLOB rooms RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/core" CONFIGURE_DEPENDS core/*)
foreach(room IN LISTS rooms)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/${room}/*.cpp)
  cubetile_test_program(${room}_tests ${sources})
  target_link_libraries(${room}_tests PRIVATE GTest::gtest_main)
  target_compile_options(${room}_tests PRIVATE -O0)  # they run for less time than they compile
  add_test(NAME ${room} COMMAND ${room}_tests)
  add_dependencies(tests ${room}_tests)
endforeach()

# One program for each benchmark, built only when named: cmake --build build/native -t tile_bench
add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS bench/*_bench.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  cubetile_test_program(${name} EXCLUDE_FROM_ALL "${source}")
  target_link_libraries(${name} PRIVATE benchmark::benchmark_main)
  add_dependencies(benchmarks ${name})
endforeach()
include(bench/Peers.cmake OPTIONAL)

# Refits the timing model and redraws its plot: cmake --build build/native -t calibrate
file(GLOB sources CONFIGURE_DEPENDS calibration/*.cpp)
cubetile_test_program(fit_timing EXCLUDE_FROM_ALL ${sources})
add_custom_target(calibrate COMMAND fit_timing "${PROJECT_SOURCE_DIR}" USES_TERMINAL)

# The same targets serve libFuzzer, and the test that replays what it has found.
target_sources(fuzz_tests PRIVATE fuzz/targets.cpp)
if(CUBETILE_SANITIZE MATCHES fuzzer)
  add_library(fuzz_targets OBJECT fuzz/targets.cpp)
  target_link_libraries(fuzz_targets PRIVATE test_support)
  cubetile_use_internals(fuzz_targets)
  foreach(target json fields expression pasted)
    cubetile_test_program(${target}_fuzz fuzz/entry.cpp $<TARGET_OBJECTS:fuzz_targets>)
    target_compile_definitions(${target}_fuzz PRIVATE CUBETILE_FUZZ_TARGET=${target})
    target_link_options(${target}_fuzz PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
