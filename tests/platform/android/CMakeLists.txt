add_subdirectory(${PROJECT_SOURCE_DIR}/src/platform/android platform)
