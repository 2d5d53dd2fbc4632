// The verbs of cubetile. Each is a pure function from plain values to a plain value, safe to call
// from many threads, and throws `cubetile::Error` when it cannot answer.
#pragma once

#include <cubetile/io/wording.hpp>
#include <cubetile/rules/validity.hpp>
#include <cubetile/tilers/static.hpp>
#include <cubetile/verbs/blocks.hpp>
#include <cubetile/verbs/catalog.hpp>
#include <cubetile/verbs/check.hpp>
#include <cubetile/verbs/compare.hpp>
#include <cubetile/verbs/convert.hpp>
#include <cubetile/verbs/explore.hpp>
#include <cubetile/verbs/export.hpp>
#include <cubetile/verbs/import.hpp>
#include <cubetile/verbs/landscape.hpp>
#include <cubetile/verbs/layout.hpp>
#include <cubetile/verbs/replay.hpp>
#include <cubetile/verbs/run.hpp>
#include <cubetile/verbs/search.hpp>
#include <cubetile/verbs/simulate.hpp>
#include <cubetile/verbs/sweep.hpp>
#include <cubetile/verbs/tile.hpp>
#include <cubetile/verbs/timeline.hpp>
