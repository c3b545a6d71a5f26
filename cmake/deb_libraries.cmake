# CPack runs this to add the libraries that the programs link to the .deb's dependencies. Its own way examines every
# installed source file too, which takes longer than all the rest.
if(CPACK_GENERATOR STREQUAL DEB)
    set(folder ${CPACK_PACKAGE_DIRECTORY}/libraries)
    file(WRITE ${folder}/debian/control "") # The command insists on one.
    execute_process(COMMAND dpkg-shlibdeps -O --ignore-missing-info ${CPACK_PIPIT_BINARIES} WORKING_DIRECTORY ${folder}
                    OUTPUT_VARIABLE libraries OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_VARIABLE errors
                    RESULT_VARIABLE failed)
    if(failed)
        message(FATAL_ERROR "dpkg-shlibdeps cannot list what the .deb needs: ${failed}\n${errors}")
    endif()
    string(REPLACE "shlibs:Depends=" ", " libraries "${libraries}")
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS "${libraries}")
endif()
