find_package(assimp REQUIRED)
find_package(draco REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

# Draco must come after tinygltf: its library exports another version of tinygltf, with other
# layouts, which would otherwise be called.
populace_layer(assets USES geometry people
               LIBRARIES nlohmann_json::nlohmann_json PkgConfig::spng PkgConfig::stb
                         tinyobjloader::tinyobjloader_double TinyGLTF::TinyGLTF draco::draco
                         PkgConfig::zip ZLIB::ZLIB)

# The only program that links Assimp. Whatever links this layer may start it.
file(GLOB importer_sources CONFIGURE_DEPENDS importer/*.cpp)
add_executable(populace-import ${importer_sources})
target_link_libraries(populace-import PRIVATE populace_core assimp::assimp)
set_target_properties(populace-import PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                 ${PROJECT_BINARY_DIR}/lib/populace)
add_dependencies(populace_assets populace-import)
