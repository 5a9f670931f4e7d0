// Small functions of numbers, most of them in several widths.
#pragma once

#include "platform.hlsli"

// The application's half of these headers defines it too.
#define ENGINE_TILE_SIZE 8

Real brightnessOf(Real3 colour);

/// The greatest of three values.
///
/// Some processors have one instruction for it, which their drivers find in this form.
///
/// @param first, second, third    The values, in any order.
///
/// @returns The greatest, for each component.
Real greatestOfThree(Real first, Real second, Real third)
{
    return max(first, max(second, third));
}

/// The greatest of three vectors of two.
///
/// @param first, second, third    The values, in any order.
///
/// @returns The greatest, for each component.
Real2 greatestOfThree(Real2 first, Real2 second, Real2 third)
{
    return max(first, max(second, third));
}

/// The greatest of three colours.
///
/// @param first, second, third    The values, in any order.
///
/// @returns The greatest, for each component.
Real3 greatestOfThree(Real3 first, Real3 second, Real3 third)
{
    return max(first, max(second, third));
}

/// The greatest of three unsigned integers.
///
/// @param first, second, third    The values, in any order.
Word greatestOfThree(Word first, Word second, Word third)
{
    return max(first, max(second, third));
}

/// Reads the bits of an integer as a float.
///
/// @param bits    Any pattern: nothing is done about one that is not a number.
Real realFromBits(Word bits)
{
    return asfloat(bits);
}

/// Reads the bits of two integers as floats.
Real2 realFromBits(Word2 bits)
{
    return asfloat(bits);
}

/// Reads the bits of four integers as floats.
Real4 realFromBits(Word4 bits)
{
    return asfloat(bits);
}

/// An estimate of one over the square root.
///
/// Halving the exponent gives a first guess, and one step of Newton's method brings the error to a fifth of a percent.
///
/// @param value    A positive number.
Real quickInverseRoot(Real value)
{
    Real guess = realFromBits(Word(0x5f375a86) - (asuint(value) >> Word(1)));
    return guess * (ENGINE_SPREAD(1.5) - ENGINE_SPREAD(0.5) * value * guess * guess);
}

/// The same for two numbers at once.
///
/// @param value    Positive numbers.
Real2 quickInverseRoot(Real2 value)
{
    Real2 guess = realFromBits(Word2(0x5f375a86, 0x5f375a86) - (asuint(value) >> 1u));
    return guess * (Real2(1.5, 1.5) - 0.5f * value * guess * guess);
}

/// One if the value is negative, and otherwise zero, without a comparison.
///
/// @param value    Any number whose size is zero or at least 1e-30.
Real isNegative(Real value)
{
    return saturate(value * ENGINE_SPREAD(-1e30f));
}

/// The same for each component of a colour.
Real3 isNegative(Real3 value)
{
    return saturate(value * Real3(-1e30f, -1e30f, -1e30f));
}

/// Where a value lies between two others, from 0 to 1.
///
/// @param low, high    The ends of the range. They may be equal.
Real positionInRange(Real value, Real low, Real high)
{
    return saturate((value - low) / max(high - low, ENGINE_EPSILON));
}

/// The same at a lower precision.
Coarse coarsePositionInRange(Coarse value, Coarse low, Coarse high)
{
    return saturate((value - low) * rcp(max(high - low, Coarse(ENGINE_COARSE_EPSILON))));
}

/// A parabola that stays near to the sine.
///
/// @param turns    The angle, from -1 to 1 for a whole circle.
Coarse2 coarseSine(Coarse2 turns)
{
    return Coarse(4.0) * (turns - turns * abs(turns));
}

/// The brightness of a linear colour, with the weights of Rec. 709.
Real brightnessOf(Real3 colour)
{
    return dot(colour, Real3(0.2126f, 0.7152f, 0.0722f));
}

/// Squeezes a colour of any brightness below 1, in a way that can be undone.
///
/// Filtering such colours keeps one bright texel from outweighing all its neighbours.
Real3 compressColour(Real3 colour)
{
    return colour * rcp(1.0f + greatestOfThree(colour.r, colour.g, colour.b));
}

/// Undoes compressColour.
Real3 expandColour(Real3 colour)
{
    return colour * rcp(max(1.0f / ENGINE_LARGEST_HALF, 1.0f - greatestOfThree(colour.r, colour.g, colour.b)));
}

/// Encodes a linear colour for a display, with a straight piece near to black.
///
/// @param colour    From 0 to 1.
Coarse3 encodeForDisplay(Coarse3 colour)
{
    Coarse3 curve = Coarse3(1.055, -0.055, 1.0 / 2.4);
    return select(ENGINE_LESS_THAN(colour, Coarse(0.0031308)), colour * Coarse(12.92),
                  pow(colour, curve.zzz) * curve.xxx + curve.yyy);
}

/// Some bits from the middle of a word.
///
/// @param offset    Of the lowest.
/// @param count     Fewer than 32.
Word extractBits(Word source, Word offset, Word count)
{
    Word mask = (1u << count) - 1;
    return (source >> offset) & mask;
}

/// Two halves in one word, the first in its low bits.
Word packHalves(Real2 values)
{
    return f32tof16(values.x) | (f32tof16(values.y) << 16);
}

/// Undoes packHalves.
Real2 unpackHalves(Word packed)
{
    return f16tof32(Word2(packed & 0xFFFF, packed >> 16));
}

/// Four numbers from 0 to 1, a byte for each.
inline uint packBytes(in float4 values)
{
    uint packed = 0;
    packed |= (uint)(saturate(values.x) * 255.0) << 0u;
    packed |= (uint)(saturate(values.y) * 255.0) << 8u;
    packed |= (uint)(saturate(values.z) * 255.0) << 16u;
    packed |= (uint)(saturate(values.w) * 255.0) << 24u;
    return packed;
}

/// Undoes packBytes.
inline float4 unpackBytes(in uint packed)
{
    float4 values;
    values.x = (float)((packed >> 0u) & 0xFF) / 255.0;
    values.y = (float)((packed >> 8u) & 0xFF) / 255.0;
    values.z = (float)((packed >> 16u) & 0xFF) / 255.0;
    values.w = (float)((packed >> 24u) & 0xFF) / 255.0;
    return values;
}

/// Puts the threads of a tile in an order that keeps each four in a square.
///
/// @param thread    Below ENGINE_TILE_AREA.
Word2 positionInTile(Word thread)
{
    return Word2(extractBits(thread, 1u, 3u), extractBits(thread, 4u, 2u) * 2 + (thread & 1));
}

/// Two directions at right angles to a normal and to each other.
void findTangents(Real3 normal, ENGINE_OUTPUT(Real3) tangent, ENGINE_OUTPUT(Real3) bitangent)
{
    const Real3 helper = abs(normal.x) > 0.99 ? Real3(0, 0, 1) : Real3(1, 0, 0);
    tangent = normalize(cross(normal, helper));
    bitangent = cross(normal, tangent);
}

namespace sequences
{
    static const uint PRIMES[] = {2, 3, 5, 7};
    static const uint LARGEST_BASE = PRIMES[3];

    /// The digits of a number, mirrored at the point.
    float radicalInverse(uint number, uint base = 2)
    {
        float result = 0, weight = 1;
        while (number > 0)
        {
            weight /= base;
            result = mad(weight, (float)(number % base), result);
            number /= base;
        }
        return result;
    }

    /// Where in a pixel a frame takes its sample.
    float2 jitterOf(uint frame)
    {
        return float2(radicalInverse(frame), radicalInverse(frame, PRIMES[1])) - 0.5f;
    }
}

/// Points that cover a disc evenly, however few of them are taken.
static const float2 SPIRAL_POINTS[] = {
    float2(0.1768, 0.0000),   float2(-0.2258, 0.2068), float2(0.0346, -0.3938), float2(0.2846, 0.3712),
    float2(-0.5222, -0.0924), float2(0.4947, -0.3147), float2(-0.1655, 0.6155), float2(-0.3156, -0.6076),
    float2(0.6846, 0.2500),   float2(-0.7123, 0.2940), float2(0.3434, -0.7337), float2(0.2537, 0.8089),
    float2(-0.7647, -0.4432), float2(0.8971, -0.1972), float2(-0.5475, 0.7788), float2(-0.1265, -0.9761),
};
