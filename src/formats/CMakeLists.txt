pkg_check_modules(agg REQUIRED IMPORTED_TARGET libagg)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)
find_package(simdjson REQUIRED)
find_package(ZLIB REQUIRED)

populace_layer(formats USES stage
               LIBRARIES PkgConfig::agg PkgConfig::deflate PkgConfig::stb PkgConfig::turbojpeg
                         simdjson::simdjson ZLIB::ZLIB)

# Fonts are built in, so that a picture looks the same on every machine.
function(embed_font name file)
  find_file(POPULACE_${name} ${file} PATHS /usr/share/fonts /usr/local/share/fonts
            PATH_SUFFIXES ${ARGN} TTF REQUIRED)
  populace_embed(populace_formats ${name} ${POPULACE_${name}})
endfunction()
embed_font(regular_font DejaVuSans.ttf truetype/dejavu)
embed_font(bold_font DejaVuSans-Bold.ttf truetype/dejavu)
embed_font(east_asian_font DroidSansFallbackFull.ttf truetype/droid)

# At -O2, GCC leaves the loops over a row's bytes unvectorised.
set_source_files_properties(png.cpp PROPERTIES COMPILE_OPTIONS -O3)
