add_subdirectory(assets)
