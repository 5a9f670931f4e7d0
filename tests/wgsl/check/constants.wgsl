// RUN: refract -fsyntax-only
const_assert 0x7fffffffffffffff / 0x100000000 == 2147483647;
const_assert 1e300 / 1e299 > 9.9;
const_assert 0x1.8p1 == 3 && 0x.8p0f == 0.5;
const_assert 2147483647i + 1 == -2147483648;
const_assert !(false && 1 / 0 == 0);
const_assert all(mat2x2(1, 2, 3, 4) * vec2(1, 10) == vec2(31, 42));
const_assert determinant(mat3x3(2, 0, 0, 1, 3, 0, 5, 6, 4)) == 24;
const_assert frexp(48.0).exp == 6 && modf(-2.5).fract == -0.5;
const_assert pack4x8unorm(vec4(1, 0, 0.5, 2)) == 0xff8000ffu;
const_assert bitcast<u32>(1.0f) == 0x3f800000;
const_assert array<array<u32, 4096>, 4096>()[4095][7] == 0;
const_assert array<bool, select(1, 2, (3 > 2))>(false, 1 < 2)[1];
