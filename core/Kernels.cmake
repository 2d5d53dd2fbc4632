# The vector kernels are one source. The library's own build of it serves every processor of the
# target: SSE2, NEON or WASM SIMD. On x86-64 two more builds are chosen among at run time.
set(kernels "${CMAKE_CURRENT_SOURCE_DIR}/src/values/vector/kernels.cpp")
# Always optimised, as vector code is of no use otherwise. Highway's assertions would need its library.
set_source_files_properties("${kernels}" PROPERTIES
  COMPILE_OPTIONS -O2 COMPILE_DEFINITIONS "HWY_COMPILE_ONLY_STATIC;HWY_IS_DEBUG_BUILD=0")

function(cubetile_kernels_for name processor)
  add_library(cubetile_${name} OBJECT "${kernels}")
  cubetile_use_internals(cubetile_${name})
  target_include_directories(cubetile_${name} PRIVATE include)
  set_target_properties(cubetile_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # Without AES, Highway falls back to SSSE3 and says nothing.
  target_compile_options(cubetile_${name} PRIVATE -march=${processor} -maes -mtune=generic)
  target_compile_definitions(cubetile_${name} PRIVATE CUBETILE_KERNELS=${name}Kernels)
  target_sources(cubetile PRIVATE $<TARGET_OBJECTS:cubetile_${name}>)
endfunction()

if(NOT EMSCRIPTEN)
  target_link_options(cubetile INTERFACE -pthread)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND NOT CMAKE_OSX_ARCHITECTURES MATCHES arm)
    cubetile_kernels_for(avx2 haswell)
    cubetile_kernels_for(avx512 skylake-avx512)
    set_source_files_properties(src/values/kernels.cpp PROPERTIES
      COMPILE_DEFINITIONS CUBETILE_HAS_X86_KERNELS)
  endif()
endif()
