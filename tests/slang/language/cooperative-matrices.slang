// TARGETS: spirv
using namespace linalg;

typealias Use = CoopMatMatrixUse;
typealias Matrix<T : ICoopElement, let use : Use> = CoopMat<T, MemoryScope.Subgroup, 8, 8, use>;
typealias Sums = Matrix<int, Use.MatrixAccumulator>;
typealias Reals = Matrix<float, Use.MatrixAccumulator>;
static const CoopMatMatrixLayout byRow = CoopMatMatrixLayout.RowMajor, byColumn = CoopMatMatrixLayout.ColumnMajor;

ByteAddressBuffer bytes; // data: uint 0xFF030201*16
RWStructuredBuffer<int> result;
groupshared int scratch[64];
groupshared uint4 quads[16];

// Keeps the components in row 1 and column 2, and in row 7 and column 3.
void probe(uint slot, Sums matrix) {
    matrix.Store<byRow>(scratch, 0, 8);
    GroupMemoryBarrierWithGroupSync();
    result[2 * slot] = scratch[10];
    result[2 * slot + 1] = scratch[59];
    GroupMemoryBarrierWithGroupSync();
}

T square<T : IArithmetic>(T value) { return value * value; }

[numthreads(32, 1, 1)]
void main() {
    let places = Sums(100).MapElement((uint row, uint column, int base) => int(base + 10 * row + column));
    probe(0, places);                                       // expect: 112 173
    probe(1, square(places - Sums(110)) / Sums(2));         // expect: 2 1984
    probe(2, -(places % Sums(10)) * 3);                     // expect: -6 -9
    probe(3, Sums(0.5 * Reals(places) + Reals(0.25)));      // expect: 56 86

    let a = Matrix<int8_t, Use.MatrixA>.Load<byRow>(bytes, 0, 8);
    let b = coopMatLoad<uint8_t, MemoryScope.Subgroup, 8, 8, Use.MatrixB, byRow>(bytes, 0, 8);
    probe(4, coopMatMulAdd<int, false>(a, Matrix<int8_t, Use.MatrixB>(b), places)); // expect: 142 163
    probe(5, Sums(Matrix<uint8_t, Use.MatrixAccumulator>.Load<byRow>(bytes, 0, 8))); // expect: 3 255

    places.Store<byColumn>(quads, 0, 2);
    GroupMemoryBarrierWithGroupSync();
    probe(6, Sums.Load<byRow, uint4, 16>(quads, 0, 2));     // expect: 121 137

    probe(7, places.ReduceRow<8>((int x, int y) => x + y)); // expect: 908 1388
    probe(8, places.ReduceColumn<8>((int x, int y) => max(x, y))); // expect: 172 173
    probe(9, makeTuple(places, Reals(2)).MapElement((uint row, uint column, int x, float y) => int(x * y))); // expect: 224 346

    var changed = places;
    for (int i = 0; i < changed.getCount(); i++)
        changed[i] += 1;
    probe(10, changed);                                     // expect: 113 174
    result[22] = places < changed && places != changed && places == places; // expect: 1
    result[23] = WaveActiveSum(Sums.GetLength());           // expect: 64
}
