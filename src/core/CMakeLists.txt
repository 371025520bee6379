find_package(yaml-cpp REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
pkg_check_modules(sleef REQUIRED IMPORTED_TARGET sleef)
find_library(UNISTRING unistring REQUIRED)

populace_layer(core LIBRARIES yaml-cpp nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::sleef
                              TBB::tbb ${CMAKE_DL_LIBS} ${UNISTRING})
target_link_libraries(populace_core PUBLIC fmt::fmt glm::glm)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS
                            POPULACE_VERSION="${PROJECT_VERSION}")

# The thread sanitizer cannot see how oneTBB orders its tasks, so it must not watch the half of that
# code which is compiled here. The tasks' own code is watched.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  set_source_files_properties(parallel.cpp PROPERTIES COMPILE_OPTIONS
                              "-fno-sanitize-thread-atomics;-fno-sanitize-thread-memory-access")
endif()
