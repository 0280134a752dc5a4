// Values packed into bytes, for a rank that runs the same program.
#pragma once

#include <cstddef>
#include <cstring>
#include <type_traits>
#include <vector>

namespace strata::cli {

template <class T>
concept HasFields = requires(T value) { T::fields(value, [](auto&...) {}); };

/// Takes plain values, structs that list their fields, and strings and vectors of what it takes.
/// `get` reads in the order of `put`.
class Message {
 public:
  template <class... Values>
  Message& put(const Values&... values) {
    (put_one(values), ...);
    return *this;
  }
  template <class... Values>
  void get(Values&... values) {
    (get_one(values), ...);
  }

  std::vector<std::byte> bytes;

 private:
  template <class T>
  void put_one(const T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      bytes.resize(bytes.size() + sizeof value);
      std::memcpy(&bytes[bytes.size() - sizeof value], &value, sizeof value);
    } else if constexpr (HasFields<T>) {
      T::fields(value, [&](const auto&... fields) { put(fields...); });
    } else {
      put_one(value.size());
      for (const auto& item : value) put_one(item);
    }
  }

  template <class T>
  void get_one(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      std::memcpy(&value, &bytes[read_], sizeof value);
      read_ += sizeof value;
    } else if constexpr (HasFields<T>) {
      T::fields(value, [&](auto&... fields) { get(fields...); });
    } else {
      std::size_t size = 0;
      get_one(size);
      value.resize(size);
      for (auto& item : value) get_one(item);
    }
  }

  std::size_t read_ = 0;
};

}  // namespace strata::cli
