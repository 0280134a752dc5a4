set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_VENDOR strata)
set(CPACK_PACKAGE_CONTACT strata CACHE STRING "The maintainer that the packages name")
set(CPACK_PACKAGE_DESCRIPTION "The strata command, and a C++ library with its CMake package.")
set(CPACK_PACKAGE_FILE_NAME strata-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
# Leaves out strata-mpi, which has to be built against the cluster's own MPI.
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} strata Unspecified /)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
  "libtbb-dev, libfmt-dev, libgmp-dev, libtomlplusplus-dev, nlohmann-json3-dev")

include(CPack)
