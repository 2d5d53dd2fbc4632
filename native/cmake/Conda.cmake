# Installs packages from conda-forge into a cache that all of a user's clones share.
#
# As a script it installs one set and prints nothing but progress:
#   cmake -DNAME=folder -DPACKAGES="a=1;b=2" -DPREFIX_FILE=file -P Conda.cmake

# Sets `result` to the folder that holds the packages, or to "" if they cannot be had.
function(cubetile_conda_install result name)
  if(DEFINED ENV{XDG_CACHE_HOME})
    set(cache "$ENV{XDG_CACHE_HOME}/cubetile")
  else()
    set(cache "$ENV{HOME}/.cache/cubetile")
  endif()
  set(prefix "${cache}/${name}")
  set(${result} "" PARENT_SCOPE)
  file(LOCK "${cache}/${name}.lock" GUARD FUNCTION)
  # The mark is written last, so an interrupted install is made again.
  if(NOT EXISTS "${prefix}/.complete")
    find_program(conda NAMES micromamba mamba conda NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
    if(NOT conda)
      return()
    endif()
    message(STATUS "Installing ${name} from conda-forge into ${prefix}")
    file(REMOVE_RECURSE "${prefix}")
    execute_process(
      COMMAND "${conda}" create --yes --prefix "${prefix}" --override-channels --channel conda-forge ${ARGN}
      RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
      return()
    endif()
    file(TOUCH "${prefix}/.complete")
  endif()
  set(${result} "${prefix}" PARENT_SCOPE)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  cubetile_conda_install(prefix "${NAME}" ${PACKAGES})
  file(WRITE "${PREFIX_FILE}" "${prefix}")
endif()
