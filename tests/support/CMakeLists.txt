# Included as "support/NAME.hpp". It needs no test framework, so fuzzers can link it too.
add_library(manymatch_test_support STATIC characters.cpp generator.cpp
  naive_indicators.cpp naive_matcher.cpp naive_mismatches.cpp naive_normalizer.cpp naive_rules.cpp)
target_include_directories(manymatch_test_support PUBLIC ..)
target_link_libraries(manymatch_test_support
  PUBLIC manymatch::static
  PRIVATE PkgConfig::utf8proc)

add_library(manymatch_comparison STATIC comparison.cpp)
target_link_libraries(manymatch_comparison PUBLIC manymatch_test_support GTest::gtest)
