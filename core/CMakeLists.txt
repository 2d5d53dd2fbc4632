file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(cubetile STATIC ${sources})
add_library(cubetile::cubetile ALIAS cubetile)
target_compile_features(cubetile PUBLIC cxx_std_20)
target_include_directories(cubetile PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
if(NOT EMSCRIPTEN)
  # Tiling code is usually linked into an operator's shared library.
  set_target_properties(cubetile PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(cubetile PRIVATE -fno-semantic-interposition)
endif()

# Lets one of our own targets see the core's private headers and the header libraries.
function(cubetile_use_internals target)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/core/src")
  target_include_directories(${target} SYSTEM PRIVATE "${CUBETILE_HEADER_LIBRARIES}")
  target_compile_definitions(${target} PRIVATE FMT_HEADER_ONLY FMT_USE_LOCALE=0)
endfunction()
cubetile_use_internals(cubetile)
include(Kernels.cmake)
