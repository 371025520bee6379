# Run by populace_embed: writes `source`, which builds `file` into a program as `name`.
file(SHA256 ${file} hash)
configure_file(${CMAKE_CURRENT_LIST_DIR}/embedded.cpp.in ${source} @ONLY)
