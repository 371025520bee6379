# Run by the installation: copies the licences of the Debian packages that THIRD_PARTY.md names, as
# far as this system has them, and of the npm packages that the studio's page was made from.
set(licences ${CMAKE_INSTALL_PREFIX}/share/populace/licences)

file(READ ${source}/THIRD_PARTY.md list)
string(REGEX MATCHALL "`[a-z0-9.+-]+`" packages "${list}")
list(TRANSFORM packages REPLACE "`" "")
foreach(package IN LISTS packages)
  file(REAL_PATH /usr/share/doc/${package}/copyright file)
  file(INSTALL ${file} DESTINATION ${licences} RENAME ${package}.txt OPTIONAL)
endforeach()
# Debian's files refer to these.
file(INSTALL /usr/share/common-licenses/Apache-2.0 /usr/share/common-licenses/LGPL-3
     /usr/share/common-licenses/GPL-3 DESTINATION ${licences}/common OPTIONAL)

set(modules ${build}/src/studio/page/node_modules)
file(GLOB files RELATIVE ${modules} ${modules}/*/LICENSE* ${modules}/@*/*/LICENSE*)
foreach(file IN LISTS files)
  cmake_path(GET file PARENT_PATH package)
  file(INSTALL ${modules}/${file} DESTINATION ${licences}/npm/${package})
endforeach()
