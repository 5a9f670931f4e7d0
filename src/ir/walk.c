#include "ir/walk.h"

void ir_walk(const IrRegion *region, IrLook *look, void *state) {
    IR_EACH (instruction, region) {
        look(state, instruction);
        for (uint32_t i = 0; i < ir_region_count(instruction); i++)
            ir_walk(ir_region(instruction, i), look, state);
    }
}
