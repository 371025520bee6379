populace_layer(dataset USES frame)
add_subdirectory(report)
foreach(name page advice charts map)
  populace_embed(populace_dataset report_${name} report/page/${name}.mustache)
endforeach()
populace_embed(populace_dataset report_style report/page/style.css)

# The whole library, for programs that include this project.
add_library(Populace::Populace ALIAS populace_dataset)
