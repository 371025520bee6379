# Run by the installation: copies the shared libraries that `programs` need, so that a package works
# for someone who cannot install them. The C and C++ runtimes and zlib are on every system, and
# OpenSSL must follow the system's updates and certificates.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc[+][+]|z|ssl|crypto)[.]so")
foreach(library IN LISTS libraries)
  # Under the name that the loader asks for, since a wheel cannot hold links.
  cmake_path(GET library FILENAME name)
  file(REAL_PATH ${library} file)
  file(INSTALL ${file} DESTINATION ${CMAKE_INSTALL_PREFIX}/lib/populace RENAME ${name})
endforeach()
