// The wave functions that Slang has beyond HLSL's. One with a mask concerns only the lanes that it names.

typealias WaveMask = uint;

uint4 WaveGetActiveMulti() { return WaveActiveBallot(true); }
uint4 WaveGetConvergedMulti() { return WaveActiveBallot(true); }
WaveMask WaveGetActiveMask() { return WaveActiveBallot(true).x; }
WaveMask WaveGetConvergedMask() { return WaveActiveBallot(true).x; }
uint WaveGetNumWaves() { return GetGroupWaveCount(); }
uint WaveGetWaveIndex() { return GetGroupWaveIndex(); }

T WaveShuffle<T>(T value, int lane) { return WaveReadLaneAt(value, lane); }
T WaveBroadcastLaneAt<T>(T value, int lane) { return WaveReadLaneAt(value, lane); }
T WaveRotate<T>(T value, uint distance) { return WaveClusteredRotate(value, distance, WaveGetLaneCount()); }

T WaveClusteredRotate<T>(T value, uint distance, uint clusterSize) {
    uint lane = WaveGetLaneIndex();
    return WaveReadLaneAt(value, lane & ~(clusterSize - 1) | lane + distance & clusterSize - 1);
}

uint4 __lanesBelow(uint end) {
    int4 counts = clamp(int(end) - int4(0, 32, 64, 96), 0, 32);
    return select(counts == 32, 0xFFFFFFFF, (1u << counts) - 1);
}

uint4 WaveGetLaneLtMask() { return __lanesBelow(WaveGetLaneIndex()); }
uint4 WaveGetLaneLeMask() { return __lanesBelow(WaveGetLaneIndex() + 1); }
uint4 WaveGetLaneEqMask() { return WaveGetLaneLeMask() ^ WaveGetLaneLtMask(); }
uint4 WaveGetLaneGeMask() { return __lanesBelow(WaveGetLaneCount()) & ~WaveGetLaneLtMask(); }
uint4 WaveGetLaneGtMask() { return __lanesBelow(WaveGetLaneCount()) & ~WaveGetLaneLeMask(); }

// Every lane takes every turn of the loop, since each may have another mask.
T __foldLanes<T>(T value, uint4 mask, T total, IFunc<T, T, T> combine) {
    uint4 active = WaveActiveBallot(true);
    for (uint word = 0; word < 4; word++) {
        for (uint rest = active[word]; rest != 0; rest &= rest - 1) {
            uint bit = firstbitlow(rest);
            T other = WaveReadLaneAt(value, word * 32 + bit);
            if (mask[word] >> bit & 1)
                total = combine(total, other);
        }
    }
    return total;
}

T __greatest<T : __BuiltinArithmeticType>(T like) { return T is __BuiltinRealType ? T(1.#INF) : T.maxValue; }
T __least<T : __BuiltinArithmeticType>(T like) { return T is __BuiltinRealType ? T(-1.#INF) : T.minValue; }
vector<T, N> __greatest<T, let N : int>(vector<T, N> like) { return __greatest(T()); }
vector<T, N> __least<T, let N : int>(vector<T, N> like) { return __least(T()); }
matrix<T, R, C> __greatest<T, let R : int, let C : int>(matrix<T, R, C> like) { return __greatest(T()); }
matrix<T, R, C> __least<T, let R : int, let C : int>(matrix<T, R, C> like) { return __least(T()); }

#define FOLD(name, identity, combination) \
    T WaveMulti##name<T>(T value, uint4 mask) { return __foldLanes(value, mask, identity, (T a, T b) => combination); } \
    T WaveMultiPrefixInclusive##name<T>(T value, uint4 mask) { return WaveMulti##name(value, mask & WaveGetLaneLeMask()); } \
    T WaveMultiPrefixExclusive##name<T>(T value, uint4 mask) { return WaveMulti##name(value, mask & WaveGetLaneLtMask()); } \
    T WaveMask##name<T>(WaveMask mask, T value) { return WaveMulti##name(value, uint4(mask, 0, 0, 0)); } \
    T WaveMaskPrefix##name<T>(WaveMask mask, T value) { return WaveMultiPrefixExclusive##name(value, uint4(mask, 0, 0, 0)); }

#define FOLD_WITH_PREFIX(name, identity, combination) \
    FOLD(name, identity, combination) \
    T WavePrefix##name<T>(T value) { return WaveMulti##name(value, WaveGetLaneLtMask()); }

FOLD(Sum, T(0), a + b)
FOLD(Product, T(1), a * b)
FOLD_WITH_PREFIX(Min, __greatest(value), min(a, b))
FOLD_WITH_PREFIX(Max, __least(value), max(a, b))
FOLD_WITH_PREFIX(BitAnd, ~T(0), a & b)
FOLD_WITH_PREFIX(BitOr, T(0), a | b)
FOLD_WITH_PREFIX(BitXor, T(0), a ^ b)

WaveMask WaveMaskBallot(WaveMask mask, bool condition) { return WaveActiveBallot(condition).x & mask; }
uint WaveMaskCountBits(WaveMask mask, bool condition) { return countbits(WaveMaskBallot(mask, condition)); }
uint WaveMaskPrefixCountBits(WaveMask mask, bool condition) { return WaveMaskCountBits(mask & WaveGetLaneLtMask().x, condition); }
bool WaveMaskAnyTrue(WaveMask mask, bool condition) { return WaveMaskBallot(mask, condition) != 0; }
bool WaveMaskAllTrue(WaveMask mask, bool condition) { return WaveMaskBallot(mask, !condition) == 0; }
bool WaveMaskIsFirstLane(WaveMask mask) { return firstbitlow(WaveMaskBallot(mask, true)) == WaveGetLaneIndex(); }
bool WaveMaskAllEqual<T>(WaveMask mask, T value) { return WaveMaskAllTrue(mask, all(value == WaveMaskReadLaneFirst(mask, value))); }
T WaveMaskReadLaneFirst<T>(WaveMask mask, T value) { return WaveReadLaneAt(value, firstbitlow(WaveMaskBallot(mask, true))); }
T WaveMaskReadLaneAt<T>(WaveMask mask, T value, int lane) { return WaveReadLaneAt(value, lane); }
T WaveMaskBroadcastLaneAt<T>(WaveMask mask, T value, int lane) { return WaveReadLaneAt(value, lane); }
T WaveMaskShuffle<T>(WaveMask mask, T value, int lane) { return WaveReadLaneAt(value, lane); }
WaveMask WaveMaskMatch<T>(WaveMask mask, T value) { return WaveMatch(value).x & mask; }
