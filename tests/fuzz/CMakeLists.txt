option(POPULACE_FUZZER "Build the libFuzzer program, which needs Clang" OFF)

find_package(ZLIB REQUIRED)

# The importer's own parsers are fed here, in this process, so that the fuzzer sees their coverage.
file(GLOB importer_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/assets/importer/*.cpp)
list(FILTER importer_sources EXCLUDE REGEX "/(main|assimp_[a-z_]+)\\.cpp$")
file(GLOB target_sources CONFIGURE_DEPENDS *_targets.cpp)

add_library(fuzz_targets STATIC ${target_sources} ${importer_sources} mutate.cpp trial.cpp
                                workload.cpp)
target_link_libraries(fuzz_targets PUBLIC populace_studio test_support PRIVATE ZLIB::ZLIB)

add_executable(fuzz_tests quick_test.cpp)
target_link_libraries(fuzz_tests PRIVATE fuzz_targets)
set_target_properties(fuzz_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_test(NAME fuzz COMMAND fuzz_tests --gtest_brief=1)
set_tests_properties(fuzz PROPERTIES TIMEOUT 900)

if(POPULACE_FUZZER)
  add_executable(fuzz fuzzer.cpp)
  target_link_libraries(fuzz PRIVATE fuzz_targets)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()

# These compile faster unoptimised, and the time is spent in the library.
set_source_files_properties(${target_sources} quick_test.cpp PROPERTIES COMPILE_OPTIONS -O0)
