# Builds the library alone, as the target BestiaryAI::static. docs/embedding.md shows how to use it.
cmake_minimum_required(VERSION 3.21)
project(BestiaryAI C)

# It uses your own target for cJSON if there is one, or else the system's library.
if(NOT TARGET cjson)
    find_path(BestiaryAI_CJSON_HEADERS cJSON.h PATH_SUFFIXES cjson)
    find_library(BestiaryAI_CJSON cjson)
    if(NOT BestiaryAI_CJSON_HEADERS OR NOT BestiaryAI_CJSON)
        message(FATAL_ERROR "BestiaryAI needs cJSON. Install it, or add a target called cjson first.")
    endif()
endif()

file(GLOB sources CONFIGURE_DEPENDS */*.c)
list(FILTER sources EXCLUDE REGEX "/examples/[^/]*$")
add_library(bestiary-ai STATIC ${sources})
add_library(BestiaryAI::static ALIAS bestiary-ai)

# The sources name their private headers "ai/...", whatever this folder is called in your project.
file(GLOB private_headers RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS */*.h)
foreach(header IN LISTS private_headers)
    configure_file("${header}" "private/ai/${header}" COPYONLY)
endforeach()
target_include_directories(bestiary-ai PUBLIC include PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/private")

set_target_properties(bestiary-ai PROPERTIES C_STANDARD 17 POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
if(MSVC)
    target_compile_options(bestiary-ai PRIVATE /utf-8)
    target_compile_definitions(bestiary-ai PRIVATE _CRT_SECURE_NO_WARNINGS)
else()
    # A fused multiply-add would make runs differ between compilers.
    target_compile_options(bestiary-ai PRIVATE -ffp-contract=off)
    target_link_libraries(bestiary-ai PUBLIC m)
endif()
if(MINGW)
    target_compile_definitions(bestiary-ai PRIVATE __USE_MINGW_ANSI_STDIO=1)
endif()

if(TARGET cjson)
    get_target_property(cjson_folder cjson SOURCE_DIR) # cJSON's own target names no include folder
    target_include_directories(bestiary-ai PRIVATE "${cjson_folder}")
    target_link_libraries(bestiary-ai PRIVATE cjson)
else()
    target_include_directories(bestiary-ai PRIVATE "${BestiaryAI_CJSON_HEADERS}")
    target_link_libraries(bestiary-ai PRIVATE "${BestiaryAI_CJSON}")
endif()
