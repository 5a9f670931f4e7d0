StructuredBuffer<int> limits; // data: 2 5 100
RWStructuredBuffer<int> result; // expect: 102 -2 33

int search(int limit) {
    int total = 0;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 4; j++) {
            switch (j) {
            case 1: continue;
            case 2:
                if (i * 4 + j == limit)
                    return 100 + j;
                total += 5;
            default: total += 2; break;
            }
            if (i + j == limit)
                return -i;
        }
    }
    return total;
}

[numthreads(3, 1, 1)]
void main(uint id : SV_GroupIndex) { result[id] = search(limits[id]); }
