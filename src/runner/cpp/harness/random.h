// Wraps <random>, so that a referee can see and rig the numbers from the common engines.
#include_next <random>

#ifndef STEPLAB_RANDOM
#define STEPLAB_RANDOM

#include "harness.h"

namespace std {

template <class Engine>
struct watched : Engine {
    using Engine::Engine;

    typename Engine::result_type operator()() {
        auto drawn = Engine::operator()();
        unsigned word;
        if (!steplab_rigs(static_cast<unsigned>(drawn), &word)) return drawn;
        unsigned long long bits = word * 0x9e3779b97f4a7c15u;
        unsigned long long values = Engine::max() - Engine::min() + 1ull;
        return Engine::min() + (values == 0 ? bits : bits % values);
    }
};

using steplab_default_random_engine = watched<default_random_engine>;
using steplab_minstd_rand = watched<minstd_rand>;
using steplab_mt19937 = watched<mt19937>;
using steplab_mt19937_64 = watched<mt19937_64>;

#ifdef _LIBCPP_VERSION
// Clang's library draws again if a number's lowest bits are out of range. A rigged number must stand
// for one result, so it seeds another engine, which can be drawn from as often as is needed.
template <class Int = int>
struct steplab_uniform_int_distribution : uniform_int_distribution<Int> {
    using Usual = uniform_int_distribution<Int>;
    using Usual::Usual;

    template <class Engine>
    Int operator()(Engine &engine) { return (*this)(engine, this->param()); }

    template <class Engine>
    Int operator()(Engine &engine, const typename Usual::param_type &range) {
        if (!steplab_rigs_next()) return Usual::operator()(engine, range);
        mt19937_64 spare(engine());
        return Usual::operator()(spare, range);
    }
};

#if __cplusplus >= 201703L
template <class Int, class... Most>
steplab_uniform_int_distribution(Int, Most...) -> steplab_uniform_int_distribution<Int>;
#endif
#define uniform_int_distribution steplab_uniform_int_distribution
#endif

}  // namespace std

#define default_random_engine steplab_default_random_engine
#define minstd_rand steplab_minstd_rand
#define mt19937 steplab_mt19937
#define mt19937_64 steplab_mt19937_64

#endif
