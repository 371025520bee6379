find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(populace ${sources})
target_link_libraries(populace PRIVATE populace_studio CLI11::CLI11)
foreach(shell bash zsh fish)
  populace_embed(populace ${shell}_completion shells/completion.${shell})
endforeach()
# The heaviest header, in the code whose speed matters least. Not -O0: the linker may take this
# file's copies of inline functions, such as std::string's, for the whole program.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O1)
