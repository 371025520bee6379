# What `cmake --install` and the packages hold. Every path inside is relative, so a prefix may move.
#
#   program  bin/populace, its importer, shell completion, the manual and the licences
#   library  libpopulace, its headers, and what find_package(Populace) reads
#   bundle   on request: other projects' shared libraries, in lib/populace
#   python   on request: the Python package; see src/python
include(CMakePackageConfigHelpers)

set_target_properties(populace populace_library PROPERTIES INSTALL_RPATH $ORIGIN/../lib/populace)
set_target_properties(populace-import PROPERTIES INSTALL_RPATH $ORIGIN)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS populace DESTINATION bin)
install(TARGETS populace-import DESTINATION lib/populace)
install(DIRECTORY docs examples schema DESTINATION share/populace)
install(FILES README.md THIRD_PARTY.md DESTINATION share/populace)
install(FILES tools/blender_import.py tools/blender_render.py DESTINATION share/populace/tools)

function(install_completion shell folder name)
  set(script ${PROJECT_BINARY_DIR}/completion.${shell})
  install(CODE "execute_process(COMMAND [[$<TARGET_FILE:populace>]] completion ${shell}
                                OUTPUT_FILE [[${script}]] COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${script} DESTINATION share/${folder} RENAME ${name})
endfunction()
install_completion(bash bash-completion/completions populace)
install_completion(zsh zsh/vendor-completions _populace)
install_completion(fish fish/vendor_completions.d populace.fish)

install(CODE "set(source [[${PROJECT_SOURCE_DIR}]])
              set(build [[${PROJECT_BINARY_DIR}]])
              include([[${CMAKE_CURRENT_LIST_DIR}/InstallLicences.cmake]])")

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
install(TARGETS populace_library EXPORT Populace DESTINATION lib)
install(DIRECTORY include/populace DESTINATION include)
install(EXPORT Populace NAMESPACE Populace:: FILE PopulaceConfig.cmake
        DESTINATION lib/cmake/Populace)
write_basic_package_version_file(PopulaceConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/PopulaceConfigVersion.cmake DESTINATION lib/cmake/Populace)

install(CODE "set(programs [[$<TARGET_FILE:populace>]] [[$<TARGET_FILE:populace-import>]])
              include([[${CMAKE_CURRENT_LIST_DIR}/InstallBundle.cmake]])"
        COMPONENT bundle EXCLUDE_FROM_ALL)
