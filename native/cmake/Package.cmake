# A relocatable package. The library has no dependency to find, so its exported target is all of it.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/cubetile")
install(TARGETS cubetile EXPORT cubetile INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/core/include/" "${PROJECT_SOURCE_DIR}/native/include/" TYPE INCLUDE)
install(EXPORT cubetile NAMESPACE cubetile:: FILE cubetileConfig.cmake DESTINATION "${package}")
write_basic_package_version_file(cubetileConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/cubetileConfigVersion.cmake" DESTINATION "${package}")
if(CUBETILE_BUILD_CLI)
  install(TARGETS cubetile_cli)
endif()
