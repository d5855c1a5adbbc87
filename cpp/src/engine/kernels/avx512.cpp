#if defined(__GNUC__) && !defined(__clang__)
// GCC 12 warns of the undefined vectors inside its own intrinsics.
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif
#include <immintrin.h>

#include "engine/kernels.hpp"

namespace cardgraph {
namespace {

using Floats = __m512;
using Sums = __m512i;
using Weights = __m512i;
constexpr std::size_t kLanes = 16;
constexpr std::size_t kTileRows = 4;

inline Floats splat(float x) { return _mm512_set1_ps(x); }
inline Floats load(const float* from) { return _mm512_loadu_ps(from); }
inline void store(float* to, Floats x) { _mm512_storeu_ps(to, x); }
inline Floats add(Floats a, Floats b) { return _mm512_add_ps(a, b); }
inline Floats mul(Floats a, Floats b) { return _mm512_mul_ps(a, b); }
inline Floats divide(Floats a, Floats b) { return _mm512_div_ps(a, b); }
inline Floats min(Floats a, Floats b) { return _mm512_min_ps(a, b); }
inline Floats max(Floats a, Floats b) { return _mm512_max_ps(a, b); }
inline Floats multiply_add(Floats a, Floats b, Floats c) { return _mm512_fmadd_ps(a, b, c); }
inline float sum_of(Floats x) { return _mm512_reduce_add_ps(x); }
inline float max_of(Floats x) { return _mm512_reduce_max_ps(x); }
inline void store_bytes(std::uint8_t* to, Floats x) {
  _mm_storeu_si128(reinterpret_cast<__m128i*>(to), _mm512_cvtepi32_epi8(_mm512_cvtps_epi32(x)));
}

inline Sums zero_sums() { return _mm512_setzero_si512(); }
inline Floats to_floats(Sums sums) { return _mm512_cvtepi32_ps(sums); }
inline Weights load_weights(const std::int8_t* from) { return _mm512_loadu_si512(from); }
inline Sums dot(Sums sums, std::int32_t four, Weights weights) {
  return _mm512_dpbusd_epi32(sums, _mm512_set1_epi32(four), weights);
}

}  // namespace
}  // namespace cardgraph

#include "engine/kernels/generic.hpp"

const cardgraph::Kernels cardgraph::kAvx512Kernels = kernels_named("avx512-vnni");
