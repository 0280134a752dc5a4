include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/strata)
foreach(part engine puzzles)
  if(TARGET strata_${part})
    set_target_properties(strata_${part} PROPERTIES EXPORT_NAME ${part})
    install(TARGETS strata_${part} EXPORT strata-${part}
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY ${part}/include/strata TYPE INCLUDE)
    install(EXPORT strata-${part} NAMESPACE strata:: DESTINATION ${package_dir})
  endif()
endforeach()
write_basic_package_version_file(strata-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/strata-config.cmake cmake/puzzles-dependencies.cmake
              ${PROJECT_BINARY_DIR}/strata-config-version.cmake
        DESTINATION ${package_dir})
install(FILES LICENSE TYPE DOC)

if(STRATA_BUILD_COMMAND)
  install(TARGETS strata)
  if(TARGET strata-mpi)
    # A component of its own, so that the packages need no MPI.
    install(TARGETS strata-mpi COMPONENT mpi OPTIONAL)
  endif()
  configure_file(docs/man/strata.1.in strata.1 @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/strata.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES README.md TYPE DOC)
  install(DIRECTORY docs examples TYPE DOC PATTERN man EXCLUDE)
endif()
