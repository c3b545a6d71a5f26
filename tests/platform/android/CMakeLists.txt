add_subdirectory(${PROJECT_SOURCE_DIR}/src/platform/android platform)
# The linker's --wrap would catch a sanitizer's own calls too.
target_compile_definitions(pipit_platform_android PRIVATE dlopen=phone_dlopen dlsym=phone_dlsym)

set(java ${PROJECT_SOURCE_DIR}/src/platform/android/java)
set(newer_api ${CMAKE_CURRENT_SOURCE_DIR}/newer_api.txt)

add_library(pipit_test_phone OBJECT
    fake_java.cpp fake_udp.cpp game.cpp phone.cpp phone_documents.cpp phone_https.cpp phone_java.cpp phone_native.cpp)
pipit_compile_as_test(pipit_test_phone)
target_link_libraries(pipit_test_phone PUBLIC
    pipit_platform_android pipit_host_linked pipit_kit pipit_formats pipit_sound_formats GTest::gmock ${CMAKE_DL_LIBS})
string(COMPARE EQUAL "${PIPIT_SANITIZE}" thread thread_sanitized)
target_compile_definitions(pipit_test_phone PRIVATE PIPIT_JAVA_FOLDER="${java}" PIPIT_NEWER_API="${newer_api}"
                           PUBLIC PIPIT_THREAD_SANITIZED=${thread_sanitized})

pipit_test(android THREADED
    SOURCES input_test.cpp lifecycle_test.cpp screen_test.cpp services_test.cpp sound_test.cpp
    LIBRARIES pipit_test_phone)
pipit_test(android_no_tilt SOURCES no_tilt_test.cpp LIBRARIES pipit_test_phone)

if(NOT PIPIT_SANITIZE)
    add_test(NAME android.java_api
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/java_api_test.py ${PROJECT_SOURCE_DIR}/build/android_api.txt
                     $<TARGET_FILE:pipit_platform_android> ${java} ${newer_api})
    set_tests_properties(android.java_api PROPERTIES SKIP_RETURN_CODE 77)
endif()
