/* A PDB: a file system of numbered streams in blocks. Tools for DXIL read only the sixth stream, which is a container.
 */
#include "target/dxil/container/digest.h"
#include "target/dxil/container/parts.h"

enum { BLOCK_SIZE = 512, FREE_MAP_BLOCK = 1, DIRECTORY_MAP_BLOCK = 3 };
enum { STREAM_HEADER = 1, STREAM_CONTAINER = 5, STREAM_COUNT };

static uint32_t blocks_for(uint32_t size) {
    return size / BLOCK_SIZE + (size % BLOCK_SIZE != 0);
}

static void put_blocks(Text *out, const Text *contents) {
    static const char zeros[BLOCK_SIZE];
    put_text(out, contents);
    text_append_bytes(out, zeros, -contents->length % BLOCK_SIZE);
}

static void put_run(Text *out, uint32_t first, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        put_word(out, first + i);
}

/* After the identity comes an empty table of named streams. */
static Text header_stream(Arena *arena, const uint8_t *digest) {
    enum { VERSION = 20000404, AGE = 1 };
    Text stream = {.arena = arena};
    PUT_WORDS(&stream, VERSION, 0, AGE);
    text_append_bytes(&stream, digest, DXIL_DIGEST_SIZE);
    PUT_WORDS(&stream, 0, 0, 1, 0, 0, 0, 0);
    return stream;
}

/* In order: the first block and two empty maps of free blocks, the numbers of the directory's blocks, the directory,
 * and the streams. */
void dxil_write_database(const Text *container, const uint8_t *digest, Text *out) {
    static const char magic[32] = "Microsoft C/C++ MSF 7.00\r\n\032DS";
    Text start = {.arena = out->arena}, map = start, directory = start, header = header_stream(out->arena, digest);
    uint32_t sizes[STREAM_COUNT] = {[STREAM_HEADER] = header.length, [STREAM_CONTAINER] = container->length};
    uint32_t stream_blocks = blocks_for(header.length) + blocks_for(container->length);
    uint32_t directory_blocks = blocks_for(4 * (1 + STREAM_COUNT + stream_blocks));
    uint32_t first_of_directory = DIRECTORY_MAP_BLOCK + blocks_for(4 * directory_blocks);
    uint32_t first_of_streams = first_of_directory + directory_blocks;

    put_run(&map, first_of_directory, directory_blocks);
    put_word(&directory, STREAM_COUNT);
    put_words(&directory, sizes, STREAM_COUNT);
    put_run(&directory, first_of_streams, stream_blocks);
    text_append_bytes(&start, magic, sizeof magic);
    PUT_WORDS(&start, BLOCK_SIZE, FREE_MAP_BLOCK, first_of_streams + stream_blocks, directory.length, 0,
              DIRECTORY_MAP_BLOCK);
    while (start.length < DIRECTORY_MAP_BLOCK * BLOCK_SIZE)
        put_word(&start, 0);

    const Text *pieces[] = {&start, &map, &directory, &header, container};
    for (size_t i = 0; i < COUNT_OF(pieces); i++)
        put_blocks(out, pieces[i]);
}
