pipit_test(assets SOURCES assets_test.cpp LIBRARIES pipit_assets)
