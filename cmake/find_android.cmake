# Sets android_sdk and android_ndk to their folders, or leaves them empty. The `pipit` command runs this as a script,
# and reads the two lines that it then prints.

cmake_policy(VERSION 3.25)

set(android_sdk "")
foreach(folder "$ENV{ANDROID_HOME}" "$ENV{ANDROID_SDK_ROOT}" "$ENV{HOME}/Android/Sdk" "$ENV{HOME}/Library/Android/sdk")
    if(IS_DIRECTORY "${folder}")
        set(android_sdk "${folder}")
        break()
    endif()
endforeach()

set(android_ndk "")
foreach(variable ANDROID_NDK_HOME ANDROID_NDK_ROOT ANDROID_NDK)
    if(NOT android_ndk AND NOT "$ENV{${variable}}" STREQUAL "")
        set(android_ndk "$ENV{${variable}}")
    endif()
endforeach()
if(android_ndk STREQUAL "none")
    set(android_ndk "")
elseif(android_sdk AND NOT android_ndk)
    file(GLOB android_ndks "${android_sdk}/ndk/*/source.properties")
    list(SORT android_ndks COMPARE NATURAL)
    list(POP_BACK android_ndks android_ndk)
    string(REPLACE "/source.properties" "" android_ndk "${android_ndk}")
endif()

if(android_ndk)
    cmake_path(ABSOLUTE_PATH android_ndk)
    set(android_revision "")
    if(EXISTS "${android_ndk}/source.properties")
        file(STRINGS "${android_ndk}/source.properties" android_revision REGEX "^Pkg.Revision")
    endif()
    string(REGEX MATCH "[0-9]+" android_revision "${android_revision}")
    # Before r26, its C++ library lacks ranges.
    if(NOT android_revision GREATER_EQUAL 26)
        message(FATAL_ERROR "${android_ndk}: this is not an NDK of r26 or later. Set ANDROID_NDK_HOME to one, or to "
                            "'none' to build for ARM64 without it.")
    endif()
endif()

if(CMAKE_SCRIPT_MODE_FILE)
    message("sdk=${android_sdk}\nndk=${android_ndk}")
endif()
