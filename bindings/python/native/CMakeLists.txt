# libbrume-python.so is brume/pipeline.h in one file. deferred.c stands in for all that needs a large
# library, and loads the module brume-extras for that.
add_library(brume_python MODULE deferred.c version.c
    ${PROJECT_SOURCE_DIR}/src/pipeline/api.c ${PROJECT_SOURCE_DIR}/src/pipeline/buffers.c)
set_target_properties(brume_python PROPERTIES OUTPUT_NAME brume-python INSTALL_RPATH $ORIGIN)
target_compile_definitions(brume_python PRIVATE _POSIX_C_SOURCE=200809L
    "BRUME_PIPELINE_API=__attribute__((visibility(\"default\")))"
    EXTRAS_MODULE="brume-extras${module_suffix}")
target_link_libraries(brume_python PRIVATE brume_pipeline_core ${CMAKE_DL_LIBS})
set(targets brume_python)

if(brume_has_extras)
    add_library(brume_extras MODULE extras.c)
    set_target_properties(brume_extras PROPERTIES PREFIX "" OUTPUT_NAME brume-extras
                          SUFFIX ${module_suffix})
    target_link_libraries(brume_extras PRIVATE brume_render)
    list(APPEND targets brume_extras)
else()
    message(WARNING "Some libraries for image files, models and objects are missing, so the Python "
                    "package will fog arrays but refuse those. `./dev demo` installs them.")
endif()

foreach(target ${targets})
    target_link_options(${target} PRIVATE LINKER:--as-needed,--no-undefined,--exclude-libs,ALL)
endforeach()
foreach(module brume_extras brume_openvdb brume_nanovdb)
    if(TARGET ${module})
        add_dependencies(brume_python ${module})
        install(TARGETS ${module} LIBRARY DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)
    endif()
endforeach()

# The three small libraries that it needs go into the wheel beside it.
install(TARGETS brume_python
        RUNTIME_DEPENDENCIES PRE_INCLUDE_REGEXES "^lib(yaml|jansson|csv)" PRE_EXCLUDE_REGEXES .
        LIBRARY DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)

# Their licences go with them, from where Debian keeps those.
foreach(package libyaml-0-2 libjansson4 libcsv3)
    install(FILES /usr/share/doc/${package}/copyright RENAME ${package} DESTINATION licenses
            COMPONENT python EXCLUDE_FROM_ALL OPTIONAL)
endforeach()
install(FILES /usr/share/common-licenses/LGPL-2.1 DESTINATION licenses
        COMPONENT python EXCLUDE_FROM_ALL OPTIONAL)
