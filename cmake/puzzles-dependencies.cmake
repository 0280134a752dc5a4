# What strata::puzzles links. Both the build and the installed package read this, with
# `strata_need` set to REQUIRED or to nothing.
find_package(fmt QUIET ${strata_need})
find_package(nlohmann_json QUIET ${strata_need})
find_package(tomlplusplus QUIET ${strata_need})
find_package(ZLIB QUIET ${strata_need})
find_package(Iconv QUIET ${strata_need})
find_path(GMPXX_INCLUDE_DIR gmpxx.h ${strata_need})
find_library(GMPXX_LIBRARY gmpxx ${strata_need})
find_library(GMP_LIBRARY gmp ${strata_need})
# Debian keeps these two headers apart.
find_path(NAUTY_INCLUDE_DIR nauty.h PATH_SUFFIXES nauty ${strata_need})
find_path(NAUSPARSE_INCLUDE_DIR nausparse.h PATH_SUFFIXES nauty ${strata_need})
find_library(NAUTY_LIBRARY nauty ${strata_need})

set(strata_missing)
foreach(found fmt_FOUND tomlplusplus_FOUND GMPXX_INCLUDE_DIR GMPXX_LIBRARY GMP_LIBRARY
    NAUTY_INCLUDE_DIR NAUSPARSE_INCLUDE_DIR NAUTY_LIBRARY nlohmann_json_FOUND ZLIB_FOUND
    Iconv_FOUND)
  if(NOT ${found})
    list(APPEND strata_missing ${found})
  endif()
endforeach()

if(NOT strata_missing AND NOT TARGET strata::gmp)
  add_library(strata::gmp INTERFACE IMPORTED GLOBAL)
  target_include_directories(strata::gmp INTERFACE ${GMPXX_INCLUDE_DIR})
  target_link_libraries(strata::gmp INTERFACE ${GMPXX_LIBRARY} ${GMP_LIBRARY})
  add_library(strata::nauty INTERFACE IMPORTED GLOBAL)
  target_include_directories(strata::nauty INTERFACE ${NAUTY_INCLUDE_DIR} ${NAUSPARSE_INCLUDE_DIR})
  target_link_libraries(strata::nauty INTERFACE ${NAUTY_LIBRARY})
endif()
