add_executable(kernels_test kernels_test.cpp)
target_link_libraries(kernels_test PRIVATE cardgraph)
target_include_directories(kernels_test PRIVATE ../src)
add_test(NAME kernels COMMAND kernels_test)

add_executable(extract_test extract_test.cpp)
target_link_libraries(extract_test PRIVATE cardgraph)
add_test(NAME extract COMMAND extract_test ${PROJECT_SOURCE_DIR}/sdk/cardgraph/identity.cardgraph
                              ${PROJECT_SOURCE_DIR}/examples/card.json)
