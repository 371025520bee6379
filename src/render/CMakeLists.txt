find_package(embree REQUIRED)

populace_layer(render USES stage LIBRARIES embree TBB::tbb)

# GCC warns that eight floats are passed otherwise with AVX. POPULACE_HOT leaves no such call.
target_compile_options(populace_render PUBLIC -Wno-psabi)
