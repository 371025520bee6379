cmake_minimum_required(VERSION 3.25)
project(Populace VERSION 1.0.0 LANGUAGES C CXX
        DESCRIPTION "Fills 3D places with people and things, and renders labelled images")

option(POPULACE_TESTS "Build the tests" OFF)
option(POPULACE_PYTHON "Build the Python package" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Fused multiply-add would make results depend on the processor.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-semantic-interposition -Wall -Wextra)
# With the older tag, a search path also serves the libraries that a library needs.
add_link_options(LINKER:--as-needed LINKER:--disable-new-dtags)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # So that pip's build reuses a checkout's: it is in another folder, and Python may set a locale.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_SLOPPINESS=locale
                                  ${CCACHE})
endif()

find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)

include(cmake/Layers.cmake)

if(POPULACE_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  add_subdirectory(tests/support)
endif()

# In the order in which data flows: a layer may use only those before it.
foreach(layer core people conditions geometry assets bodies scene world spawn audit stage render
              formats frame dataset imagine studio cli)
  add_subdirectory(src/${layer})
endforeach()
if(POPULACE_PYTHON)
  add_subdirectory(src/python)
endif()

include(cmake/Library.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
  include(cmake/Debian.cmake)
endif()

if(POPULACE_TESTS)
  add_subdirectory(tests/fuzz)
  add_executable(library_example examples/library.cpp)
  target_link_libraries(library_example PRIVATE Populace::Populace)
  add_test(NAME library_example COMMAND library_example ${PROJECT_SOURCE_DIR}/examples/street.yaml)
  add_executable(images_in_memory bench/images_in_memory.cpp)
  target_link_libraries(images_in_memory PRIVATE populace_dataset)
  add_executable(dart_thrower bench/dart_thrower.cpp)
  target_link_libraries(dart_thrower PRIVATE populace_core)
  add_executable(bodies_bench bench/bodies.cpp)
  target_link_libraries(bodies_bench PRIVATE populace_bodies test_support)
endif()
