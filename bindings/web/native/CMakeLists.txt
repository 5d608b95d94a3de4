# The core, with as much of the scene's keys as needs no files. The linker drops the rest.
set(layers ${PROJECT_SOURCE_DIR}/src)
add_executable(brume_web device.c frame.c images.c no_files.c options.c tree.c
    ${layers}/comp/geometry.c ${layers}/io/error.c ${layers}/sky/sections.c
    ${layers}/render/air.c ${layers}/render/placement.c ${layers}/render/volumes.c)
foreach(unit camera check file keyframes migrate node noise rows scene schema sections settings
             value volumes words)
    target_sources(brume_web PRIVATE ${layers}/config/${unit}.c)
endforeach()
target_include_directories(brume_web PRIVATE ${layers})
target_compile_definitions(brume_web PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(brume_web PRIVATE brume)
# With the stack first, an overflow traps in place of overwriting the data.
# At any other level than -O0, Clang also runs whichever wasm-opt it finds.
target_link_options(brume_web PRIVATE -O0 -mexec-model=reactor
    LINKER:--stack-first,-z,stack-size=1048576,--strip-all,--compress-relocations
    LINKER:--export=malloc,--export=free)
set_target_properties(brume_web PROPERTIES OUTPUT_NAME brume.wasm)
