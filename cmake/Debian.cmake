# The Debian package, which `cpack` makes of the installation and its bundle of libraries.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME populace)
set(CPACK_PACKAGE_CONTACT "The Populace project")
set(CPACK_PACKAGE_DESCRIPTION
    "The program populace with its studio, the C++ library, and the manual,
which starts at /usr/share/populace/README.md.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
                                                GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL program library bundle)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
# What InstallBundle.cmake leaves out. dpkg-shlibdeps would add what the bundle itself provides.
execute_process(COMMAND dpkg-query -W -f [[${Package} (>= ${source:Upstream-Version}), ]] libc6
                        libstdc++6 OUTPUT_VARIABLE runtimes ERROR_QUIET)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "${runtimes}libgcc-s1, libssl3, zlib1g")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
include(CPack)
