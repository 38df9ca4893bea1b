# cmake -P extract_samples.cmake reads the pages that ./pages.txt lists, and writes:
#
#   samples/NAME.cpp   the page's one ```cpp block, which is a complete program
#   samples/NAME.txt   the ```text block that follows it, which is what that program prints
#   all_samples.cpp    every sample in one program, which runs the one that its argument names
#
# Reading headers is most of the work of compiling a sample, so the one program is many times
# quicker to build than the samples would be apart. Compiler errors point at the page.
cmake_minimum_required(VERSION 3.21)

# Splits the variable `text` at its first block in `language`, into `before`, `block` and `after`.
function(split_at_block page text language)
  set(fence "\n```${language}\n")
  string(FIND "${${text}}" "${fence}" start)
  if(start EQUAL -1)
    message(FATAL_ERROR "${page} needs a ```cpp block, and then a ```text block with its output")
  endif()
  string(LENGTH "${fence}" fence_length)
  math(EXPR start "${start} + ${fence_length}")
  string(SUBSTRING "${${text}}" 0 ${start} before)
  string(SUBSTRING "${${text}}" ${start} -1 rest)
  string(FIND "${rest}" "\n```" length)
  if(length EQUAL -1)
    message(FATAL_ERROR "${page} has a ```${language} block that is empty or is not closed")
  endif()
  string(SUBSTRING "${rest}" 0 ${length} block)
  string(SUBSTRING "${rest}" ${length} -1 after)
  set(before "${before}" PARENT_SCOPE)
  set(block "${block}\n" PARENT_SCOPE)
  set(after "${after}" PARENT_SCOPE)
endfunction()

file(REMOVE_RECURSE samples)
file(READ pages.txt pages)
set(includes "#include <string_view>")
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  file(READ "${page}" markdown)

  split_at_block("${page}" markdown cpp)
  if(after MATCHES "\n```cpp\n")
    message(FATAL_ERROR "${page} has a second ```cpp block. Use ```c++ for code that is not run")
  endif()
  if(NOT block MATCHES "\nint main\\(\\) {\n.*\n}\n$")
    message(FATAL_ERROR "The sample in ${page} must end with its `int main() {` function")
  endif()
  string(REGEX REPLACE "[^\n]" "" newlines "${before}")
  string(LENGTH "${newlines}\n" first_line)
  set(code "#line ${first_line} \"${page}\"\n${block}")
  file(WRITE samples/${name}.cpp "${code}")

  split_at_block("${page}" after text)
  file(WRITE samples/${name}.txt "${block}")

  string(REGEX MATCHALL "#include <[^>\n]+>" own_includes "${code}")
  list(APPEND includes ${own_includes})
  string(REGEX REPLACE "#include <[^>\n]+>" "" code "${code}")
  # Inside a namespace, main() is an ordinary function, which must return a value.
  string(REGEX REPLACE "}\n$" "return 0; }\n" code "${code}")
  string(MAKE_C_IDENTIFIER "sample_${name}" namespace)
  string(APPEND samples "namespace ${namespace} {\n${code}}\n")
  string(APPEND calls "    if (page == \"${name}\") return ${namespace}::main();\n")
endforeach()

list(REMOVE_DUPLICATES includes)
list(JOIN includes "\n" includes)
file(WRITE all_samples.cpp "${includes}
${samples}
#line 1 \"all_samples.cpp\"
int main(int argc, char** argv) {
    [[maybe_unused]] const std::string_view page = argc == 2 ? argv[1] : \"\";
${calls}    return 2;
}
")
