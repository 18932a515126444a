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

}  // namespace std

#define default_random_engine steplab_default_random_engine
#define minstd_rand steplab_minstd_rand
#define mt19937 steplab_mt19937
#define mt19937_64 steplab_mt19937_64

#endif
