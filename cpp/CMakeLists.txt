# A system package, or the nlohmann-json wheel in a site-packages folder on CMAKE_PREFIX_PATH.
find_path(NLOHMANN_JSON_INCLUDE_DIR nlohmann/json.hpp PATH_SUFFIXES nlohmann_json/include REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/engine/kernels/[^/]*$")
add_library(cardgraph STATIC ${sources} src/engine/kernels/portable.cpp)
target_include_directories(cardgraph PUBLIC include PRIVATE src)
target_include_directories(cardgraph SYSTEM PRIVATE ${NLOHMANN_JSON_INCLUDE_DIR})

# Only these files are compiled for newer instructions; the runtime picks among them at load.
function(add_kernels name)
  target_sources(cardgraph PRIVATE src/engine/kernels/${name}.cpp)
  set_source_files_properties(src/engine/kernels/${name}.cpp PROPERTIES COMPILE_OPTIONS "${ARGN}")
endfunction()

include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__x86_64__ "" CARDGRAPH_X86)
check_cxx_symbol_exists(__aarch64__ "" CARDGRAPH_ARM)
if(CARDGRAPH_X86 AND NOT MSVC)
  add_kernels(avx2 -mavx2 -mfma)
  add_kernels(avx512 -mavx512f -mavx512vnni)
  target_compile_definitions(cardgraph PRIVATE CARDGRAPH_X86_KERNELS)
elseif(CARDGRAPH_ARM AND NOT WIN32)
  add_kernels(neon)
  add_kernels(neon_dot -march=armv8.2-a+dotprod)
  target_compile_definitions(cardgraph PRIVATE CARDGRAPH_ARM_KERNELS)
endif()
