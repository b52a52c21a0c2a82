cmake_minimum_required(VERSION 3.19)
project(peer CXX)

find_package(vsg 1.1.14 REQUIRED)
find_program(GLSLC glslc REQUIRED)

foreach(shader each.vert instanced.vert box.frag)
  add_custom_command(OUTPUT ${shader}.inc DEPENDS ${shader}.glsl
    COMMAND ${GLSLC} -O -mfmt=c ${CMAKE_CURRENT_SOURCE_DIR}/${shader}.glsl -o ${shader}.inc)
  list(APPEND shaders ${shader}.inc)
endforeach()

add_executable(peer main.cpp grid.cpp styles.cpp target.cpp ${shaders})
target_include_directories(peer PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# As for the C baseline.
target_compile_options(peer PRIVATE -O3 -march=native -fno-math-errno -Wall)
target_link_libraries(peer vsg::vsg)
