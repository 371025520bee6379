find_package(OpenSSL REQUIRED COMPONENTS Crypto SSL)
find_package(Threads REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

populace_layer(imagine USES conditions formats
               LIBRARIES PkgConfig::httplib PkgConfig::stb OpenSSL::SSL Threads::Threads)
