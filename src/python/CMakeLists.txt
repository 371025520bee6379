set(Python_EXECUTABLE /usr/bin/python3 CACHE FILEPATH "The Python to build the package for")
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
set(PYBIND11_NOPYTHON ON)
find_package(pybind11 REQUIRED)

# This folder becomes a package that can be imported in place.
set(package ${PROJECT_BINARY_DIR}/python/populace)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
Python_add_library(populace_native MODULE WITH_SOABI ${sources})
target_link_libraries(populace_native PRIVATE populace_dataset pybind11::headers)
target_link_options(populace_native PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(populace_native PROPERTIES OUTPUT_NAME _native CXX_VISIBILITY_PRESET hidden
                                                 LIBRARY_OUTPUT_DIRECTORY ${package})
# pybind11's templates are slow to optimise, and do little of the work.
set_source_files_properties(module.cpp perform.cpp PROPERTIES COMPILE_OPTIONS -Og)

file(GLOB files CONFIGURE_DEPENDS populace/*.py populace/*.pyi populace/py.typed)
add_custom_command(
  OUTPUT ${package}/py.typed
  COMMAND ${CMAKE_COMMAND} -E copy ${files} ${package}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${package}/lib/populace
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:populace-import> ${package}/lib/populace
  DEPENDS ${files} populace-import
  COMMENT "Copying the Python package")
add_custom_target(python ALL DEPENDS populace_native ${package}/py.typed)

# In a wheel the package's folder is the prefix, so it holds the program and the libraries too.
set_target_properties(populace_native PROPERTIES INSTALL_RPATH $ORIGIN/lib/populace)
install(TARGETS populace_native DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${files} DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)
