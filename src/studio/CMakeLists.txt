pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
populace_layer(studio USES dataset imagine LIBRARIES PkgConfig::httplib)

# The page's packages are installed in the build folder, so that building changes no source.
find_program(NPM npm REQUIRED)
set(page ${CMAKE_CURRENT_SOURCE_DIR}/page)
set(made ${CMAKE_CURRENT_BINARY_DIR}/page)
file(MAKE_DIRECTORY ${made})
add_custom_command(
  OUTPUT ${made}/installed
  COMMAND ${CMAKE_COMMAND} -E copy ${page}/package.json ${page}/package-lock.json ${made}
  COMMAND ${NPM} ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error
  COMMAND ${CMAKE_COMMAND} -E touch ${made}/installed
  DEPENDS ${page}/package-lock.json
  WORKING_DIRECTORY ${made}
  COMMENT "Installing the npm packages of the studio's page"
  VERBATIM)

file(GLOB page_sources CONFIGURE_DEPENDS page/*.tsx page/*/*.ts page/*/*.tsx page/*/*.css
     page/scene/*/*.ts page/scene/*/*.tsx)
add_custom_command(
  OUTPUT ${made}/main.js ${made}/main.css
  COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${made}/node_modules ${made}/node_modules/.bin/esbuild
          ${page}/main.tsx --bundle --minify --format=esm --target=es2022 --outdir=${made}
          --log-level=warning
  DEPENDS ${made}/installed ${page_sources}
  COMMENT "Bundling the studio's page"
  VERBATIM)

populace_embed(populace_studio studio_document page/index.html)
populace_embed(populace_studio studio_script ${made}/main.js)
populace_embed(populace_studio studio_style ${made}/main.css)
