# Libraries that a benchmark runs beside cubetile, if the machine has them.
find_package(OpenBLAS CONFIG QUIET)
if(OpenBLAS_FOUND)
  target_include_directories(run_bench SYSTEM PRIVATE ${OpenBLAS_INCLUDE_DIRS})
  target_link_libraries(run_bench PRIVATE ${OpenBLAS_LIBRARIES})
  target_compile_definitions(run_bench PRIVATE CUBETILE_HAS_OPENBLAS)
endif()
