# Gathers the header libraries in one folder, CUBETILE_HEADER_LIBRARIES. Each comes from the machine
# if it is new enough, else from conda-forge, else from its own repository. The folder holds only
# links to them, because Emscripten must not see the rest of a host's include directory.
include(FetchContent)
include("${CMAKE_CURRENT_LIST_DIR}/Conda.cmake")

set(CUBETILE_HEADER_LIBRARIES "${PROJECT_BINARY_DIR}/header-libraries")
file(MAKE_DIRECTORY "${CUBETILE_HEADER_LIBRARIES}")

# A library is new enough if it has HEADER, and that file matches VERSION.
function(cubetile_header_library folder)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "HEADER;VERSION;CONDA;URL;INCLUDE" "")
  set(link "${CUBETILE_HEADER_LIBRARIES}/${folder}")
  if(EXISTS "${link}/${library_HEADER}")
    return()
  endif()

  find_path(include "${folder}/${library_HEADER}" PATHS /usr/local/include /usr/include
            NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
  if(include)
    file(STRINGS "${include}/${folder}/${library_HEADER}" suitable REGEX "${library_VERSION}")
  endif()
  if(NOT suitable)
    string(REPLACE "=" "-" name "${library_CONDA}")
    cubetile_conda_install(prefix "${name}" --no-deps "${library_CONDA}")
    set(include "${prefix}/include")
    if(NOT prefix)
      message(STATUS "Downloading ${folder}; if that fails, install micromamba (https://mamba.readthedocs.io)")
      FetchContent_Declare(cubetile_${folder} URL "${library_URL}" SOURCE_SUBDIR headers-only)
      FetchContent_MakeAvailable(cubetile_${folder})
      FetchContent_GetProperties(cubetile_${folder} SOURCE_DIR source)
      set(include "${source}/${library_INCLUDE}")
    endif()
  endif()
  file(REMOVE "${link}")
  file(CREATE_LINK "${include}/${folder}" "${link}" SYMBOLIC)
endfunction()

if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()
cubetile_header_library(boost HEADER pfr/core_name.hpp VERSION names_as_array
  CONDA libboost-headers=1.91 INCLUDE include
  URL https://github.com/boostorg/pfr/archive/refs/tags/boost-1.91.0.tar.gz)
cubetile_header_library(nlohmann HEADER json.hpp VERSION "version 3\\.1[2-9]"
  CONDA nlohmann_json=3.12 INCLUDE include
  URL https://github.com/nlohmann/json/archive/refs/tags/v3.12.0.tar.gz)
cubetile_header_library(fmt HEADER base.h VERSION "define FMT_VERSION 1[2-9]"
  CONDA fmt=12.2 INCLUDE include
  URL https://github.com/fmtlib/fmt/archive/refs/tags/12.2.0.tar.gz)
cubetile_header_library(hwy HEADER base.h VERSION "define HWY_MINOR [4-9]"
  CONDA libhwy=1.4 INCLUDE .
  URL https://github.com/google/highway/archive/refs/tags/1.4.0.tar.gz)
if(CUBETILE_BUILD_CLI)
  cubetile_header_library(CLI HEADER Version.hpp VERSION "define CLI11_VERSION_MINOR [5-9]"
    CONDA cli11=2.7 INCLUDE include
    URL https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.7.2.tar.gz)
endif()
