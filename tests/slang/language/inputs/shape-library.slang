module shape_library;
#define LIBRARY_MACRO

extern static const int sides = 4;
static const int hidden = 0;

namespace geometry {
public int perimeter(int length) { return sides * length + hidden; }
}
