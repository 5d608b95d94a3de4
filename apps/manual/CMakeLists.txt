# Man pages and completion both come from the programs' --help, and so from the parameter table.
set(programs brume_cli)
set(completion ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES completion.bash DESTINATION ${completion} RENAME brume)
if(TARGET brume_view)
    list(APPEND programs brume_view)
    set(viewer $<TARGET_FILE:brume_view>)
    install(FILES completion.bash DESTINATION ${completion} RENAME brume-view)
endif()

add_custom_command(OUTPUT man1/brume.1.gz
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/pages.sh man1 $<TARGET_FILE:brume_cli> ${viewer}
    DEPENDS ${programs} pages.sh page.awk
    VERBATIM)
add_custom_target(brume_man_pages ALL DEPENDS man1/brume.1.gz)
install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/man1 TYPE MAN)
