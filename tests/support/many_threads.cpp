// Lets tests ask for more threads than the machine has cores.
#include <tbb/global_control.h>

namespace {

const tbb::global_control kManyThreads(tbb::global_control::max_allowed_parallelism, 16);

}  // namespace
