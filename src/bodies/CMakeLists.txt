pkg_check_modules(sleef REQUIRED IMPORTED_TARGET sleef)

populace_layer(bodies USES assets LIBRARIES PkgConfig::sleef TEST_USES conditions)

# It casts millions of rays.
set_source_files_properties(${PROJECT_SOURCE_DIR}/tests/bodies/cloth_rays.cpp
                            PROPERTIES COMPILE_OPTIONS -O2)
