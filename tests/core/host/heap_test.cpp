#include <cstdlib>
#include <new>

#include <gtest/gtest.h>

#include <cubetile/rules/validity.hpp>
#include <cubetile/tilers/host.hpp>

#include "support/data.hpp"

namespace {
std::size_t allocations = 0;
}  // namespace

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(bytes);
}
void* operator new(std::size_t bytes) {
  void* block = operator new(bytes, std::nothrow);
  return block != nullptr ? block : throw std::bad_alloc();
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }

namespace cubetile {
namespace {

TEST(HostTiler, AndTheValidityCheckUseNoHeap) {
  const std::vector<Request> requests = test::workloads();
  const std::size_t before = allocations;
  Size valid = 0;
  for (const Request& request : requests) valid += isValid(request, *hostTiling(request)) ? 1 : 0;
  EXPECT_EQ(allocations, before);
  EXPECT_GT(before, 0U);
  EXPECT_GT(valid, 190);
}

}  // namespace
}  // namespace cubetile
