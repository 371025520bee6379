find_package(yaml-cpp REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
pkg_check_modules(sleef REQUIRED IMPORTED_TARGET sleef)
find_library(UNISTRING unistring REQUIRED)

populace_layer(core LIBRARIES yaml-cpp nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::sleef
                              TBB::tbb ${CMAKE_DL_LIBS} ${UNISTRING})
target_link_libraries(populace_core PUBLIC fmt::fmt glm::glm)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS
                            POPULACE_VERSION="${PROJECT_VERSION}")
