find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(simdjson REQUIRED)
find_path(POPULACE_MUSTACHE kainjow/mustache.hpp REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
target_sources(populace_dataset PRIVATE ${sources})
target_include_directories(populace_dataset SYSTEM PRIVATE ${POPULACE_MUSTACHE})
target_link_libraries(populace_dataset PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto
                                               simdjson::simdjson)
# The heaviest headers, in the code whose speed matters least.
set_source_files_properties(page.cpp page_pictures.cpp page_view.cpp
                            TARGET_DIRECTORY populace_dataset PROPERTIES COMPILE_OPTIONS -O1)
