file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_library(manymatch_command STATIC ${sources})
set_target_properties(manymatch_command PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(manymatch_command PUBLIC .)
target_link_libraries(manymatch_command PUBLIC manymatch_readers)

add_executable(manymatch_cli main.cpp)
set_target_properties(manymatch_cli PROPERTIES OUTPUT_NAME manymatch)
# Named here, the readers' static libraries come before the shared ones that the core asks for.
target_link_libraries(manymatch_cli PRIVATE manymatch_command manymatch_readers
  $<GENEX_EVAL:$<TARGET_PROPERTY:manymatch_readers,INTERFACE_LINK_LIBRARIES>>)
drop_unused_code(manymatch_cli)

set(MANYMATCH_STANDALONE_ICONV "" CACHE FILEPATH "GNU libiconv.a, for a wholly static command")
if(MANYMATCH_STANDALONE_ICONV)
  target_sources(manymatch_cli PRIVATE ${PROJECT_SOURCE_DIR}/packaging/standalone.c)
  target_link_libraries(manymatch_cli PRIVATE ${MANYMATCH_STANDALONE_ICONV})
  wrap_functions(manymatch_cli iconv_open iconv iconv_close newlocale nl_langinfo mbrtowc
    wcrtomb __ctype_get_mb_cur_max)
elseif(simdjson_archive AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  # The shared C++ runtime is slow to load, but a shared simdjson would bring it in anyway.
  # A sanitizer has to see the calls into the runtime.
  link_runtime_statically(manymatch_cli)
endif()

add_executable(write_completions completions.cpp)
target_link_libraries(write_completions PRIVATE manymatch_command)
drop_unused_code(write_completions)
set(completions ${PROJECT_BINARY_DIR}/completions)
file(MAKE_DIRECTORY ${completions})
foreach(shell IN ITEMS bash zsh fish)
  add_custom_command(OUTPUT ${completions}/${shell} DEPENDS write_completions
    COMMAND write_completions ${shell} > ${completions}/${shell})
endforeach()
add_custom_target(manymatch_completions ALL
  DEPENDS ${completions}/bash ${completions}/zsh ${completions}/fish)
