# Populace::Populace: the layers up to `dataset` as one shared library, so that its users need none
# of the headers that we build with. The program and the Python package link the layers directly.
set(layers core people conditions geometry assets bodies scene world spawn audit stage render
           formats frame dataset)
list(TRANSFORM layers REPLACE ".+" "$<TARGET_OBJECTS:populace_\\0>" OUTPUT_VARIABLE objects)
add_library(populace_library SHARED ${objects})
add_library(Populace::Populace ALIAS populace_library)
target_link_libraries(populace_library PRIVATE populace_dataset)
target_compile_features(populace_library PUBLIC cxx_std_20)
target_include_directories(populace_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                   $<INSTALL_INTERFACE:include>)
target_link_options(populace_library PRIVATE LINKER:-Bsymbolic-functions
                    LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
# Sources stay valid from release to release, but structs may grow, so the name has the minor too.
set_target_properties(
  populace_library
  PROPERTIES OUTPUT_NAME populace
             EXPORT_NAME Populace
             SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
             LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
             LINK_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/exports.map)
