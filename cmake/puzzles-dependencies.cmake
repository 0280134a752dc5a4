# What strata::puzzles links. Both the build and the installed package read this, with
# `strata_need` set to REQUIRED or to nothing.
find_package(fmt QUIET ${strata_need})
find_package(tomlplusplus QUIET ${strata_need})
find_path(GMPXX_INCLUDE_DIR gmpxx.h ${strata_need})
find_library(GMPXX_LIBRARY gmpxx ${strata_need})
find_library(GMP_LIBRARY gmp ${strata_need})

set(strata_missing)
foreach(found fmt_FOUND tomlplusplus_FOUND GMPXX_INCLUDE_DIR GMPXX_LIBRARY GMP_LIBRARY)
  if(NOT ${found})
    list(APPEND strata_missing ${found})
  endif()
endforeach()

if(NOT strata_missing AND NOT TARGET strata::gmp)
  add_library(strata::gmp INTERFACE IMPORTED GLOBAL)
  target_include_directories(strata::gmp INTERFACE ${GMPXX_INCLUDE_DIR})
  target_link_libraries(strata::gmp INTERFACE ${GMPXX_LIBRARY} ${GMP_LIBRARY})
endif()
