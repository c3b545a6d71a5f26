pipit_test(gles SOURCES opacity_test.cpp pictures_test.cpp resources_test.cpp
           LIBRARIES pipit_gles pipit_egl pipit_soft pipit_test_scenes pipit_test_allocations)

# Mesa reads these once in a process. With no ES 3.0 to be had, the context is desktop GL's.
add_test(NAME gles.on_es_3_0 COMMAND gles_test)
add_test(NAME gles.on_gl_3_3_core COMMAND gles_test)
set_tests_properties(gles.on_es_3_0 PROPERTIES
                     ENVIRONMENT "MESA_GLES_VERSION_OVERRIDE=3.0;PIPIT_EXPECTED_GL=OpenGL ES 3.0 ")
set_tests_properties(gles.on_gl_3_3_core PROPERTIES ENVIRONMENT
    "MESA_GLES_VERSION_OVERRIDE=2.0;MESA_GL_VERSION_OVERRIDE=3.3;MESA_EXTENSION_OVERRIDE=-GL_ARB_invalidate_subdata;PIPIT_EXPECTED_GL=3.3 (Core")
