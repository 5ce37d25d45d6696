// The whole C++ interface.
//
//   manymatch::Index index({"he", "she", "hers"});
//   for (const manymatch::Match& match : index.find_all("ushers")) ...
#pragma once

#include "manymatch/condition.hpp"
#include "manymatch/error.hpp"
#include "manymatch/feed_report.hpp"
#include "manymatch/index.hpp"
#include "manymatch/rewriter.hpp"
#include "manymatch/saved_options.hpp"
#include "manymatch/scanner.hpp"
#include "manymatch/short_texts.hpp"
#include "manymatch/stitcher.hpp"
#include "manymatch/stream.hpp"
#include "manymatch/system.hpp"
#include "manymatch/words.hpp"
