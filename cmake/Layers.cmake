# populace_layer(NAME [USES layer...] [LIBRARIES target...] [TEST_USES layer...])
#
# Makes the static library populace_NAME from the sources in the current folder, and the program
# tests/NAME_tests from those in tests/NAME.
function(populace_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES;TEST_USES")
  list(TRANSFORM arg_USES PREPEND populace_)
  list(TRANSFORM arg_TEST_USES PREPEND populace_)

  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(populace_${name} STATIC ${sources})
  target_include_directories(populace_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include
                                                     ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(populace_${name} PUBLIC ${arg_USES} PRIVATE ${arg_LIBRARIES})

  file(GLOB tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${name}/*.cpp)
  if(POPULACE_TESTS AND tests)
    add_executable(${name}_tests ${tests})
    set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                   ${PROJECT_BINARY_DIR}/tests)
    # Test bodies compile faster unoptimised; the code under test stays as it ships.
    target_compile_options(${name}_tests PRIVATE -O0)
    target_link_libraries(${name}_tests PRIVATE populace_${name} ${arg_TEST_USES} test_support)
    add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1)
    # No test may find this machine's own MakeHuman library.
    set_tests_properties(${name} PROPERTIES ENVIRONMENT POPULACE_ASSETS=)
    # So that a hang is a failure with a name.
    set_tests_properties(${name} PROPERTIES TIMEOUT 900)
  endif()
endfunction()

# populace_embed(TARGET NAME FILE)
#
# Builds FILE's bytes into TARGET. Declare `std::string_view NAME();` in namespace
# populace::embedded to read them. FILE may be one that the build makes. Call it in the folder that
# made TARGET.
function(populace_embed target name file)
  cmake_path(ABSOLUTE_PATH file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.cpp)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -Dname=${name} -Dfile=${file} -Dsource=${source} -P
            ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${file} ${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in
    VERBATIM)
  target_sources(${target} PRIVATE ${source})
endfunction()
