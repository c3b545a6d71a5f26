# An installation, and the archive and the .deb that CPack makes of it. lib/pipit/ has the folders of a build, so the
# tool finds its files in both, and the sources, from which it builds the runtime for other machines.

set(root lib/pipit)
get_property(runtime GLOBAL PROPERTY PIPIT_RUNTIME_LIBRARIES)
set(programs pipit pipit-sim pipit-sdl)
install(TARGETS ${programs} DESTINATION ${root}/bin)
install(TARGETS ${runtime} pipit_engine_module pipit_gles_module pipit_soft_module DESTINATION ${root}/lib)
install(FILES ${PROJECT_BINARY_DIR}/sdk.txt DESTINATION ${root})
install(DIRECTORY ${PROJECT_BINARY_DIR}/cmake ${PROJECT_BINARY_DIR}/share DESTINATION ${root})

# An older release's sources would be compiled with these.
install(CODE "file(REMOVE_RECURSE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${root}/source\")")
install(FILES CMakeLists.txt CMakePresets.json LICENSE DESTINATION ${root}/source)
install(DIRECTORY cmake include src tools DESTINATION ${root}/source USE_SOURCE_PERMISSIONS PATTERN .pipit EXCLUDE)
install(CODE "execute_process(COMMAND \"$<TARGET_FILE:pipit>\" prebuild
              \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${root}/prebuilt\" COMMAND_ERROR_IS_FATAL ANY)")

install(DIRECTORY include/pipit DESTINATION include)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/pipit)
install(DIRECTORY docs examples DESTINATION share/doc/pipit PATTERN .pipit EXCLUDE)
file(CREATE_LINK ../${root}/bin/pipit ${PROJECT_BINARY_DIR}/CMakeFiles/pipit SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/CMakeFiles/pipit DESTINATION bin)

# Sets OUT to the packages of the groups that match, as Debian's control file lists them.
function(pipit_debian_packages out groups)
    file(STRINGS ${PROJECT_SOURCE_DIR}/cmake/packages.txt lines REGEX "^(${groups}):")
    list(TRANSFORM lines REPLACE "^[a-z]+: " "")
    string(REPLACE " " ";" packages "${lines}")
    list(REMOVE_DUPLICATES packages)
    list(JOIN packages ", " packages)
    set(${out} ${packages} PARENT_SCOPE)
endfunction()
pipit_debian_packages(CPACK_DEBIAN_PACKAGE_DEPENDS installed)
pipit_debian_packages(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cross|android|web")
set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME pipit)
set(CPACK_PACKAGE_CONTACT "The Pipit authors")
set(CPACK_PACKAGE_DESCRIPTION "The pipit command, with the libraries, headers and CMake package that games need.")
set(CPACK_PACKAGE_FILE_NAME pipit-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
list(TRANSFORM programs PREPEND ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/ OUTPUT_VARIABLE CPACK_PIPIT_BINARIES)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/deb_libraries.cmake)
include(CPack)
