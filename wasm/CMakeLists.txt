set(generated "${CMAKE_CURRENT_SOURCE_DIR}/src/generated")
set(memory -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB)

# Built for browsers only: the entry hands it a compiled module, so it runs in Node as it is.
add_executable(cubetile_module module.cpp)
target_link_libraries(cubetile_module PRIVATE cubetile embind)
cubetile_use_internals(cubetile_module)
target_compile_options(cubetile_module PRIVATE -Oz)
target_link_options(cubetile_module PRIVATE -Oz ${memory} --no-entry -sMODULARIZE -sEXPORT_ES6
  -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sINCOMING_MODULE_JS_API=instantiateWasm)
set_target_properties(cubetile_module PROPERTIES
  OUTPUT_NAME cubetile RUNTIME_OUTPUT_DIRECTORY "${generated}")

add_executable(declarations declarations.cpp)
target_link_libraries(declarations PRIVATE cubetile)
cubetile_use_internals(declarations)
target_compile_options(declarations PRIVATE -O0)
target_link_options(declarations PRIVATE ${memory} -O0)
set_target_properties(declarations PROPERTIES SUFFIX .cjs)
add_custom_command(OUTPUT "${generated}/verbs.ts" COMMAND declarations > "${generated}/verbs.ts"
                   DEPENDS declarations)
add_custom_target(types DEPENDS "${generated}/verbs.ts")
add_custom_target(entry ALL DEPENDS cubetile_module types)

# `npx cubetile`: the native CLI's sources as a module of their own, which the page never loads.
target_link_options(cubetile_cli PRIVATE ${memory} -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME)
set_target_properties(cubetile_cli PROPERTIES OUTPUT_NAME cli SUFFIX .cjs)
