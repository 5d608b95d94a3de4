# Brume as others get it: packaged, or fetched into their own build.
set(here ${CMAKE_CURRENT_SOURCE_DIR})

if(BRUME_VIEWER AND BRUME_GL)
    add_test(NAME package COMMAND ${here}/installed.sh ${PROJECT_VERSION} ${PROJECT_BINARY_DIR})
    brume_test_needs(package dpkg-shlibdeps groff)
endif()

foreach(compiler gcc tcc mingw)
    add_test(NAME fetched_${compiler} COMMAND ${here}/fetched.sh ${PROJECT_VERSION} ${compiler})
    string(REPLACE mingw x86_64-w64-mingw32-gcc program ${compiler})
    brume_test_needs(fetched_${compiler} git ${program})
endforeach()
