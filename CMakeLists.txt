cmake_minimum_required(VERSION 3.15)
project(tree-sitter-ptx VERSION 0.3.0 LANGUAGES C)
include(GNUInstallDirs)

option(BUILD_SHARED_LIBS "Build a shared library rather than a static one" ON)
if(NOT CMAKE_BUILD_TYPE AND CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(CMAKE_BUILD_TYPE Release)
endif()

file(STRINGS src/parser.c abi_line REGEX "^#define LANGUAGE_VERSION")
string(REGEX MATCH "[0-9]+" abi_version "${abi_line}")

add_library(tree-sitter-ptx src/parser.c src/scanner.c)
target_include_directories(tree-sitter-ptx PRIVATE src INTERFACE bindings/c)
target_compile_options(tree-sitter-ptx PRIVATE $<$<C_COMPILER_ID:MSVC>:/utf-8>)
set_target_properties(tree-sitter-ptx PROPERTIES
  C_STANDARD 11
  POSITION_INDEPENDENT_CODE ON
  SOVERSION "${abi_version}.${PROJECT_VERSION_MAJOR}")

install(TARGETS tree-sitter-ptx)
install(DIRECTORY bindings/c/tree_sitter TYPE INCLUDE)
install(DIRECTORY queries/ DESTINATION "${CMAKE_INSTALL_DATADIR}/tree-sitter/queries/ptx")
configure_file(bindings/c/tree-sitter-ptx.pc.in tree-sitter-ptx.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/tree-sitter-ptx.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
