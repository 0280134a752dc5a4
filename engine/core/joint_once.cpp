#include "engine/core/joint_once.hpp"

#include <tbb/collaborative_call_once.h>

namespace strata::detail {

struct JointOnce::Flag : tbb::collaborative_once_flag {};

JointOnce::JointOnce() : flag_(std::make_unique<Flag>()) {}

JointOnce::~JointOnce() = default;

void JointOnce::call(const std::function<void()>& work) const {
  tbb::collaborative_call_once(*flag_, work);
}

}  // namespace strata::detail
