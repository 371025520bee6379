pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)

populace_layer(stage USES scene LIBRARIES PkgConfig::spng PkgConfig::stb)
