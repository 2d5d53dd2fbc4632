# The page downloads all of the WASM module, so code is built for size unless time is spent in it.
function(cubetile_optimise level)
  list(TRANSFORM ARGN PREPEND src/)
  list(TRANSFORM ARGN APPEND .cpp)
  file(GLOB_RECURSE files ${ARGN})
  set_source_files_properties(${files} PROPERTIES COMPILE_OPTIONS ${level})
endfunction()

cubetile_optimise(-Oz *)
cubetile_optimise(-Os
  io/document io/import/csv io/import/harvest io/import/logs io/import/text io/struct_fields
  rules/guess_cube rules/nearest rules/plan rules/staging rules/validity
  tilers/host/* tilers/catlass/* schedule/* timing/* values/* search/*)
cubetile_optimise(-Oz
  timing/diagnosis values/array_file values/diagnosis values/faults search/brief search/explain)
cubetile_optimise(-O2 layout/planes layout/repack layout/table values/addressing values/core values/cube)
target_compile_definitions(cubetile PRIVATE FMT_OPTIMIZE_SIZE=2)
