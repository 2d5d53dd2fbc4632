# The vector kernels are one source. The library's own build of it serves every processor of the
# target: SSE2, NEON or WASM SIMD. On x86-64 a second build, for AVX2, is chosen at run time.
set(kernels "${CMAKE_CURRENT_SOURCE_DIR}/src/values/vector_kernels.cpp")
# Always optimised, so that no inline function of a header is left out of line, where the linker
# could hand its AVX2 copy to other code. Highway's assertions would need its library.
set_source_files_properties("${kernels}" PROPERTIES
  COMPILE_OPTIONS -O2 COMPILE_DEFINITIONS "HWY_COMPILE_ONLY_STATIC;HWY_IS_DEBUG_BUILD=0")

if(NOT EMSCRIPTEN)
  target_link_options(cubetile INTERFACE -pthread)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND NOT CMAKE_OSX_ARCHITECTURES MATCHES arm)
    add_library(cubetile_avx2 OBJECT "${kernels}")
    cubetile_use_internals(cubetile_avx2)
    set_target_properties(cubetile_avx2 PROPERTIES POSITION_INDEPENDENT_CODE ON)
    # Without AES, Highway falls back to SSSE3 and says nothing.
    target_compile_options(cubetile_avx2 PRIVATE -march=haswell -maes -mtune=generic)
    target_compile_definitions(cubetile_avx2 PRIVATE CUBETILE_KERNELS_FOR_AVX2)
    target_sources(cubetile PRIVATE $<TARGET_OBJECTS:cubetile_avx2>)
    set_source_files_properties(src/values/kernels.cpp PROPERTIES COMPILE_DEFINITIONS CUBETILE_HAS_AVX2)
  endif()
endif()
