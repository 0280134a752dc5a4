# Settings that every target of the project shares, and that never reach its users.
function(strata_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough
    # Options structs are filled with designated initialisers that name only what differs.
    -Wno-missing-field-initializers
    # g++ 12 reports overlaps that cannot happen inside std::string (GCC bug 105329), and overflows
    # that cannot happen inside std::vector, which come and go with what it inlines.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
    $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overflow>
    $<$<BOOL:${STRATA_WERROR}>:-Werror>)
  if(CMAKE_UNITY_BUILD)
    # g++ takes a source that is included for a header.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    # Deferred, so that it also sees the sources that are added later.
    cmake_language(EVAL CODE "cmake_language(DEFER CALL strata_keep_kernels_apart ${target})")
  endif()
endfunction()

# A library that users link, perhaps into a shared one. Its public headers are in ./include.
function(strata_library target)
  strata_target(${target})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # Or position-independent code would keep g++ from inlining the library's own functions.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endfunction()

# Highway compiles a kernel by including its file once for each vector target, so that file cannot
# share a unity build's translation unit.
function(strata_keep_kernels_apart target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} highway REGEX "^#include (<hwy/|\"engine/core/dispatch)")
    if(highway)
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
endfunction()
